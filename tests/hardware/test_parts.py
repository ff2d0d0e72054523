"""The parts list buys the circuit, and says what a buyer needs."""

from fnmatch import fnmatch

from hardware import DOCS, circuit, parts


def refs_of(line):
    patterns = [reference.replace("x", "?") for reference in line.references]
    return [ref for ref in circuit.parts() if any(fnmatch(ref, pattern) for pattern in patterns)]


def test_each_part_of_the_circuit_is_bought_once_with_its_value():
    assert sorted(ref for line in parts.read() for ref in refs_of(line)) == sorted(circuit.parts())
    for line in parts.read():
        if line.references:
            assert line.quantity == len(refs_of(line)), line.part
        for ref in refs_of(line):
            if ref[0] in "RCFU":
                assert circuit.parts()[ref].value in line.part


def test_every_line_has_a_number_a_substitute_and_a_price():
    for line in parts.read():
        assert line.part_number and line.substitute and line.cost > 0, line.part


def test_the_readme_gives_the_total():
    assert f"{parts.total()} US dollars" in (DOCS.parent / "README.md").read_text("utf-8")
