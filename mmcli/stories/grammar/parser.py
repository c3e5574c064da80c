"""Turns a story's sentences into clauses: abstract forms over entities. It gives verbs no meaning."""

from itertools import islice, product
from typing import NamedTuple

from mmcli.stories.clause import Clause
from mmcli.stories.grammar import lexicon as lx
from mmcli.stories.grammar.references import References, key_of
from mmcli.stories.grammar.syntax import Frame, Group, Phrase, parse_sentence
from mmcli.stories.story import Line

UNREAD = "…"  # the form of a sentence that the grammar cannot parse
_MAX_CLAUSES = 1000  # from one sentence's lists, multiplied out


class _Slot(NamedTuple):
    keys: tuple[str, ...]  # several for "Ann and Bob", each of which gets a clause of its own
    is_name: bool = False


class StoryParser:
    """Reads the lines of one story, in order."""

    def __init__(self) -> None:
        self._references = References()
        self.names = self._references.names

    def parse(self, line: Line) -> list[Clause]:
        sentence = parse_sentence(line.text, line.is_question)
        if sentence is None:
            return [Clause(UNREAD, (), line=line.number)]
        self._references.begin(line)
        readings = []
        subject: _Slot | None = None
        for frame in sentence.frames:
            reading = _ClauseReader(self._references, frame, line, subject)
            readings.append(reading.clauses())
            subject = reading.subject
        clauses = [clause for reading in readings[:: -1 if sentence.is_reversed else 1] for clause in reading]
        if any(word in frame.parts for frame in sentence.frames for word in ("if", "unless")):
            return [clause._replace(form=f"if {clause.form}") for clause in clauses]  # neither half is asserted
        return clauses


class _ClauseReader:
    def __init__(self, references: References, frame: Frame, line: Line, earlier_subject: _Slot | None) -> None:
        self.references, self.line = references, line
        self.words: list[str] = []
        self.slots: list[_Slot] = []
        self.marks = list(frame.time)
        self.described: list[tuple[str | None, str]] = []  # (entity, colour); None stands for the subject
        self.antecedents: tuple[int, ...] = ()
        self.guess = ""
        self.rivals: tuple[str, ...] = ()
        self.things: list[tuple[str, ...]] = []
        self.parts = list(frame.parts)
        if frame.verb == 0 and not line.is_question:
            if earlier_subject is not None:  # "... and went home"
                self._add(earlier_subject)
            elif self.parts[0] == "be" and len(self.parts) > 2:  # "There is a mill west of ..."
                self.parts[:2] = self.parts[1], self.parts[0]
        for index, part in enumerate(self.parts):
            if isinstance(part, str):
                self.words.append(part)
            else:
                self._read_group(part, is_last=index == len(self.parts) - 1)
        self.subject = self.slots[0] if self.words[:1] == ["_1"] else None
        self.guess = self.guess or self._lost_tense(frame.auxiliary)

    def _lost_tense(self, auxiliary: str) -> str:
        """Forms have no tense, which matters in two places."""
        if self.marks or not {"before", "after", "first"}.isdisjoint(self.words):
            return ""
        if self.line.is_question and auxiliary in ("was", "were") and self.words[0] in ("where", "be"):
            return f"'{auxiliary}' was read as asking how things stand at the end"
        is_flashback = auxiliary == "had" and "have" not in self.words and not self.line.is_question
        return "'had' was read as happening in the order told" if is_flashback else ""

    def clauses(self) -> list[Clause]:
        form, number = " ".join(self.words), self.line.number
        choices = islice(product(*(slot.keys for slot in self.slots)), _MAX_CLAUSES)
        clauses = [
            Clause(form, keys, tuple(self.marks), number, self.antecedents, self.guess, self.rivals) for keys in choices
        ]
        if not self.line.is_question:
            for entity, colour in self.described:
                for key in (entity,) if entity else self.slots[0].keys:
                    clauses.append(Clause("_1 be _2", (key, self.references.named(colour)), (colour,), number))
            self._remember()
        return clauses

    def _add(self, slot: _Slot) -> None:
        self.slots.append(slot)
        self.words.append(f"_{len(self.slots)}")

    def _read_group(self, group: Group, is_last: bool) -> None:
        first = group.phrases[0]
        is_predicate = is_last and bool(self.slots) and self._follows_copula()
        if first.name == "it" and not self.words and self._is_impersonal():
            self.words.append("it")
        elif is_predicate and first.determiner in ("a", "an", "another") and len(group.phrases) == 1:
            self.words.append("a")
            self._add(_Slot((self._kind(first.name),)))
        elif first.determiner == "some" and not self.words:
            self.words.append("some")
            self._add(_Slot(self._keys(first)))
        elif group.is_choice:
            for index, phrase in enumerate(group.phrases):
                self.words += ["or"] * (index > 0)
                self._add(_Slot(self._keys(phrase)))
        else:
            is_bare = not first.determiner and not first.is_pronoun
            is_linked = is_predicate or (is_last and key_of(first.name) in lx.MOODS)  # "feels hungry"
            if is_bare and is_linked and len(group.phrases) == 1 and " " not in first.name:
                self.marks.append(key_of(first.name))
            elif not self.words and first.determiner and self.parts[1:2] == ["be"]:
                self.marks.append("the")
            keys = tuple(key for phrase in group.phrases for key in self._keys(phrase))
            if is_bare and is_last and first.name.islower() and self._has_generic_subject():
                self.references.spell_singular(keys)
            is_name = (is_bare and first.name[0].isupper()) or first.name in ("he", "she", "him", "her", "they")
            if self.words and self.words[-1] in ("to", "in", "into", "at") and not self.references.is_person(keys[0]):
                if not self.line.is_question:
                    self.references.saw_place(keys[0])
            elif not is_name and not is_linked and (self.words or self.parts[1:2] == ["be"]):
                self.things.append(keys)
            self._add(_Slot(keys, is_name))

    def _has_generic_subject(self) -> bool:
        subject = self.parts[0]
        if not isinstance(subject, Group) or not self.slots:
            return False
        return subject.phrases[0].determiner in ("", "all", "every", "each") and lx.is_plural(self.slots[0].keys[0])

    def _follows_copula(self) -> bool:
        words = [word for word in self.words if word != "not"]
        return words in (["_1", "be"], ["be", "_1"])

    def _is_impersonal(self) -> bool:
        """ "It began to rain" and "It was a sunny day", but not "It is in the box" or "It is red"."""
        last = self.parts[-1]
        if not isinstance(last, Group) or len(self.parts) < 3:
            return True
        name, determiner, _ = last.phrases[0]
        return name not in lx.COLOURS and (len(self.parts) == 3 or (not determiner and name.islower()))

    def _kind(self, name: str) -> str:
        adjective, _, rest = name.partition(" ")
        if rest and adjective in lx.COLOURS:
            self.described.append((None, adjective))
            name = rest
        return self.references.kind(name)

    def _keys(self, phrase: Phrase) -> tuple[str, ...]:
        references = self.references
        if phrase.is_pronoun:
            referent = references.resolve(phrase.name, self.slots[0].keys if self.slots else ())
            if referent is None:
                return (references.named(phrase.name),)
            self.antecedents += references.lines_naming(referent.keys)
            if referent.rivals or referent.is_distant:
                names = " and ".join(references.names[key] for key in referent.keys)
                self.guess, self.rivals = f"'{phrase.name}' was read as {names}", referent.rivals
            return referent.keys
        if phrase.determiner in ("every", "each"):
            return (references.kind(phrase.name),)
        is_new = phrase.determiner in ("a", "an", "another", "some")
        is_known = key_of(phrase.name) in references.names
        key = references.named(phrase.name, is_definite=bool(phrase.determiner) and not is_new)
        owner = self.slots[0].keys if self.slots and phrase.determiner in ("his", "her", "their") else ()
        if ((is_new and is_known) or references.changes_owner(key, owner)) and not self.line.is_question:
            self.guess = f"'{phrase.determiner} {phrase.name}' was read as the same one as before"
        adjective, _, rest = phrase.name.partition(" ")
        if is_new and rest and adjective in lx.COLOURS:
            self.described.append((key, adjective))
        return (key,)

    def _remember(self) -> None:
        """Offers this clause's entities to later pronouns."""
        references, subject = self.references, self.subject
        for keys in self.things:
            references.saw_things(keys)
        if subject is None:
            return
        others = [
            key
            for slot in self.slots[1:]
            for key in slot.keys
            if references.is_person(key) or (slot.is_name and (len(self.slots) > 2 or "by" in self.words))
        ]
        if references.is_person(subject.keys[0]) or self._is_animate(subject):
            references.saw_people(subject.keys, others)
        elif others:  # "The key was taken by Ann"
            references.saw_people((others[-1],), others[:-1])

    def _is_animate(self, subject: _Slot) -> bool:
        """Scene-setting ("The bell rang", "Supper was late") and placings ("The lake lies ...") offer no person."""
        if len(self.slots) < 2:
            return False
        if self.words == ["_1", "be", "_2"]:
            return self.slots[1].keys[0] in (lx.ADJECTIVES if subject.is_name else lx.MOODS)
        return subject.is_name or ("the" not in self.marks and self.words[1] not in lx.STATIVE)
