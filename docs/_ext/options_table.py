"""``.. options-table::``, which lists the options as `Rules` declares them."""

from docutils.parsers.rst import Directive
from sphinx.pycode import ModuleAnalyzer

from jackpot.model.rules import OPTIONS, Rules


class OptionsTable(Directive):
    def run(self):
        comments = ModuleAnalyzer.for_module(Rules.__module__).find_attr_docs()
        rows = [("Option", "Default", "Range", "Sets")]
        for name, option in OPTIONS.items():
            meaning = " ".join(comments["Rules", name]).strip()
            rows.append((f"``{name}``", f"``{option.default!r}``", option.range, meaning))
        lines = [".. list-table::", "   :header-rows: 1", ""]
        for first, *rest in rows:
            lines += [f"   * - {first}", *(f"     - {cell}" for cell in rest)]
        self.state_machine.insert_input(lines, "options-table")
        return []


def setup(app):
    app.add_directive("options-table", OptionsTable)
    return {"parallel_read_safe": True}
