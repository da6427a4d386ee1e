"""The fixed words of the reports. They stand here, and not in the templates, so that each has a translation."""

from forensics.messages import say

TITLES = {"check": say("Fact check"), "scan": say("Kernel scan"), "report": say("Review of the change")}

LABELS = {
    # Sections
    "problems": say("Not checked"),
    "table": say("Discrepancy table"),
    "left_behind": say("Left behind"),
    "outline": say("Outline"),
    "older": say("Older than this change"),
    "remarks": say("Remarks"),
    "change": say("The change"),
    "hazards": say("Kernel hazards"),
    "models": say("Model evidence"),
    "touched": say("Paragraphs whose code changed"),
    "provenance": say("Provenance"),
    # The table
    "number": "#",
    "stated": say("What was stated, and where"),
    "found": say("What was found"),
    "verdict": say("Verdict"),
    "known": say("Known before"),
    "unverified": say("Left unverified"),
    "holds": say("Confirmed"),
    "sentence": say("The document says"),
    "path": say("Path"),
    "location": say("Source"),
    "basis": say("Evidence"),
    "rule": say("Rule"),
    "fix": say("Fix"),
    "related": say("See also"),
    # Filters
    "attention": say("Needs attention"),
    "all": say("All"),
    "same_cause": say("{n} more with this cause", n="{n}"),
    "also": say("Also at"),
    "link": say("Link to this row"),
    "documents": say("All documents"),
    "document": say("Document"),
    "search": say("Search the rows"),
    "open_all": say("Open all"),
    "close_all": say("Close all"),
    "show_more": say("Show more"),
    "showing": say("Showing {shown} of {total}.", shown="{shown}", total="{total}"),
    # The change
    "file": say("File"),
    "status": say("Status"),
    "figures": say("Figures"),
    "patch": say("Changed lines"),
    "line_map": say("Line map"),
    "definitions": say("All definitions"),
    "identical": say("Identical files"),
    "introduced": say("Introduced by this change"),
    "fixed": say("Fixed by this change"),
    "left": say("Left as before"),
    "undecided": say("Undecided"),
    "hazards_fixed": say("Kernel hazards fixed"),
    "hazards_left": say("Kernel hazards left as before"),
    "hazards_undecided": say("Kernel checks undecided"),
    "older_note": say("These were already wrong before the change. --since keeps them from failing the run."),
    "models_note": say(
        "These results come from a model of memory under the stated assumptions. None is a measurement."
    ),
    "touched_note": say("The code that these cite was edited, so see that their words still fit it."),
    "row": say("Row {n}", n="{n}"),
    "run": say("Run {n}", n="{n}"),
    # Provenance
    "version": say("Version"),
    "assumptions": say("Model assumptions"),
    "command": say("To reproduce"),
    # Punctuation
    "colon": say(": "),
    "comma": say(", "),
    "open_bracket": say(" ("),
    "close_bracket": say(")"),
    # What a limit cut
    "left_out": say("{n} more left out for size.", n="{n}"),
    "verbose_lists": say("… and {n} more, which --verbose lists", n="{n}"),
    "and_more": say("and {n} more", n="{n}"),
    "lines_left_out": say("{n} more lines left out for size. forensics diff shows them all.", n="{n}"),
    "source_left_out": say("The source is left out for size. forensics check --explain shows it."),
    "cut": say(
        "Parts of this report are left out to fit {limit} characters. --format html and --format json have them.",
        limit="{limit}",
    ),
}
