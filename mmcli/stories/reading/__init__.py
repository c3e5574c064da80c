"""From text or JSON to sentences. `mmcli.stories.formats` is the way in."""
