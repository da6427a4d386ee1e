WRONG = "So 2 + 2 = 5.\n"


def test_restructuredtext_and_the_instructions_of_agents_are_found(folder):
    found = [".clinerules/a.md", ".cursor/rules/a.mdc", ".cursorrules", "AGENTS.md", "a.RST", "web/.windsurfrules"]
    folder.write(dict.fromkeys([*found, ".clinerules/hooks/start", "a.txt", "a.adoc", "my.cursorrules"], WRONG))
    assert [each["at"]["path"] for each in folder.findings()] == found


def test_a_markup_with_no_reader_is_refused_unless_it_is_included(folder):
    folder.write({"a.adoc": WRONG})
    run = folder.run("check", "a.adoc")
    assert (run.code, "a.adoc is AsciiDoc" in run.out + run.err) == (2, True)
    folder.write({"forensics.yaml": "include: ['*.adoc']\n"})
    assert folder.run("check", "a.adoc").code == 1
