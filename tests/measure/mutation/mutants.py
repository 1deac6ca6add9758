"""Every mutant of a source file, by mutmut's operators.

mutmut's own runner leaves out module-level code and decorated functions. The rules have tables,
constants, properties and cached functions, so here the operators are applied to those too.
"""

import difflib
from functools import cached_property

import libcst as cst
import libcst.matchers as m
from mutmut.mutation.mutators import mutation_operators

FOR_THE_TYPE_CHECKER = (
    m.Annotation()
    | m.AnnAssign(annotation=m.Annotation(m.Name("TypeAlias")))
    | m.Assign(value=m.Call(m.Name("TypeVar")))
)


class Mutant:
    def __init__(self, path, module, statement, function, old, new):
        self.path, self.module, self.statement = path, module, statement
        self.function = function
        """The dotted name of the function whose body changes, or None if the import does."""
        self.old, self.new = old, new

    @cached_property
    def changed(self):
        return self.statement.deep_replace(self.old, self.new)

    @property
    def statement_source(self):
        return self.module.code_for_node(self.changed)

    @property
    def module_source(self):
        body = [self.changed if node is self.statement else node for node in self.module.body]
        return self.module.with_changes(body=body).code

    @property
    def name(self):
        """The place and the changed line, which stay the same when other lines move."""
        before = self.module.code_for_node(self.statement).splitlines()
        diff = list(difflib.unified_diff(before, self.statement_source.splitlines(), n=0))[2:]
        added = [line[1:].strip() for line in diff if line[0] == "+" and line[1:].strip()]
        removed = [line[1:].strip() for line in diff if line[0] == "-"]
        change = " ".join(added) or f"(without) {' '.join(removed)}"
        defined = getattr(self.statement, "name", None)
        place = self.function or (defined.value if defined else "<module>")
        return f"{self.path.stem}.{place}: {change}"


def mutants_of(path):
    module = cst.parse_module(path.read_text(encoding="utf-8"))
    for statement in module.body:
        for node, function in _walk(statement, "", None):
            for kind, _, operator in mutation_operators:
                for new in operator(node) if isinstance(node, kind) else ():
                    yield Mutant(path, module, statement, function, node, new)


def _walk(node, prefix, function):
    if m.matches(node, FOR_THE_TYPE_CHECKER):
        return
    yield node, function
    for child in node.children:
        if function or not isinstance(node, cst.ClassDef | cst.FunctionDef):
            yield from _walk(child, prefix, function)
        elif isinstance(node, cst.ClassDef):
            yield from _walk(child, f"{prefix}{node.name.value}.", None)
        else:
            yield from _walk(
                child, prefix, prefix + node.name.value if child is node.body else None
            )
