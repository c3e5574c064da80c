"""Stories: file formats, the grammar, the world simulator, the generator and answering."""
