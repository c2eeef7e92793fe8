"""Random bash scripts, for comparing the evaluator with bash."""

import random

SCALARS = ["A", "B", "C", "D"]
NUMBERS = ["N", "M"]
ARRAYS = ["X", "Y"]
TEXTS = ["a", "bc", "--flag", "1", "0,1,2", "x.y.z", "/p/q", "k=v", "Up"]
QUOTED = ["", " ", "a b", " lead", "trail ", "a  b c", "semi;colon", "(p)", "#h", "a\tb"]
PATTERNS = ["a", "*a", "?", "*.", ".*", "[a-c]", "*,", ",*", "/*", '"*"', "[!0-9]", "' '"]


class Generator:
    def __init__(self, seed, undecided=False):
        """With `undecided`, some conditions ask a program named `probe`."""
        self.undecided = undecided
        self.random = random.Random(seed)
        self.functions = []
        self.loops = 0
        self.at_top = False

    def pick(self, *choices):
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def several(self, make, least, most, separator=" "):
        return separator.join(make() for _ in range(self.random.randint(least, most)))

    def number(self, depth=2):
        if not depth:
            return self.pick(*NUMBERS, "$N", "0", "1", "2", "7", "${#X[@]}", "$#")
        a, b = self.number(depth - 1), self.number(self.random.randrange(depth))
        sign = self.pick("+", "-", "*", "<", ">=", "==", "!=", "&&", "||", "&", "|", "^")
        return self.pick(
            f"{a} {sign} {b}", f"({a} {sign} {b}) % 5", f"({a} ? {b} : 3)", f"({a}) / 2"
        )

    def parameter(self):
        replacement = self.pick("", "_", "$N")
        name, array = self.pick(*SCALARS), self.pick(*ARRAYS)
        return self.pick(
            f"${name}",
            f"${{{name}}}",
            f"${{{self.pick(*NUMBERS, '1', '2', '#')}}}",
            f"${{{name}{self.pick(':-', '-', ':+', '+')}{self.pick(*TEXTS, '$B', 'p q', '')}}}",
            f"${{{name}{self.pick('#', '##', '%', '%%')}{self.pick(*PATTERNS)}}}",
            f"${{{name}{self.pick('/', '//')}{self.pick(*PATTERNS[:8])}/{replacement}}}",
            f"${{{name}{self.pick('^^', ',,', '^', ':1', ':0:2', ': -2')}}}",
            f"${{#{name}}}",
            f"${{{array}[{self.pick('0', '1', '@', '@', '*', 'N * N % 3')}]}}",
            f"${{{array}[@]:1:2}}",
            self.pick("$@", "$*", "${@:2}"),
            lambda: f"$(({self.number()}))",
            lambda: f"$(printf '%s-' {self.word()})",
        )

    def piece(self):
        return self.pick(
            self.pick(*TEXTS),
            f"'{self.pick(*QUOTED)}'",
            lambda: f'"{self.pick(*QUOTED)}{self.parameter()}"',
            lambda: f'"{self.parameter()}"',
            self.parameter,
            self.pick("\\ ", "\\$", "$'\\t'"),
        )

    def word(self):
        # An empty pair of quotes keeps $A from running into the next piece's letters.
        pieces = [self.piece() for _ in range(self.pick(1, 1, 1, 2))]
        return "''".join(pieces) if pieces[0][-1] in SCALARS else "".join(pieces)

    def words(self):
        return self.several(lambda: self.pick(self.word, self.word, self.word, "w{1,2}"), 0, 3)

    def condition(self):
        if self.undecided and self.random.random() < 0.4:
            return "probe"
        name = self.pick(*SCALARS)
        return self.pick(
            f'[ {self.pick("-n", "-z")} "${name}" ]',
            f'[ "${name}" {self.pick("=", "!=")} {self.pick(*TEXTS)} ]',
            f"[ $N {self.pick('-lt', '-eq', '-ge')} $M ]",
            f"[[ ${name} == *{self.pick(*PATTERNS)}* ]]",
            lambda: f"(({self.number()}))",
            lambda: f"! {{ {self.condition()}; }}",
            lambda: f"{self.condition()} {self.pick('&&', '||')} {self.condition()}",
        )

    def launch(self):
        prefix = self.pick("", "", lambda: f"{self.pick(*SCALARS)}={self.word()} ")
        return f"{prefix}torchrun t.py {self.words()} \\\n {self.words()}"

    def simple(self):
        name, array = self.pick(*SCALARS), self.pick(*ARRAYS)
        return self.pick(
            lambda: f"{name}={self.word()}",
            lambda: f"{name}+={self.word()}",
            lambda: f"export {name}={self.word()}",
            # Bash lets a global show through a local that is unset or unexported; we do not.
            f"{self.pick('export', 'export -n', 'unset') if self.at_top else 'export'} {name}",
            lambda: f"{self.pick(*NUMBERS)}=$((({self.number()}) % 9))",
            lambda: f"{array}{self.pick('=', '+=')}({self.words()})",
            lambda: self.pick(f"set -- {self.words()}", "shift"),
            lambda: f"{self.pick(*self.functions)} {self.words()}" if self.functions else ":",
            lambda: (
                f"{self.condition()} && {self.pick('break', 'continue') if self.loops else ':'}"
            ),
            self.launch,
        )

    def block(self, depth):
        return self.several(lambda: self.statement(depth - 1), 1, 3, "\n")

    def loop(self, header, depth):
        self.loops += 1
        body = self.block(depth)
        self.loops -= 1
        return f"{header}; do\n{body}\ndone"

    def apart(self, depth):
        """A block that no loop around it reaches into."""
        loops, self.loops = self.loops, 0
        body = self.block(depth)
        self.loops = loops
        return body

    def statement(self, depth=2):
        if not depth or self.random.random() < 0.6:
            return self.simple()
        return self.pick(
            lambda: (
                f"if {self.condition()}; then\n{self.block(depth)}\nelse\n{self.block(depth)}\nfi"
            ),
            lambda: (
                f"S={self.word()}; case $S in\n{self.pick(*PATTERNS)}) {self.block(depth)} ;;\n"
                f"*) {self.block(depth)} ;;\nesac"
            ),
            lambda: self.loop(f"for {self.pick(*SCALARS)} in {self.pick(*TEXTS)} 'p q'", depth),
            lambda: self.loop(f"for i{depth} in {{1..2}}", depth),
            lambda: f"(\n{self.apart(depth)}\n)",
            lambda: "eval '" + self.apart(depth).replace("'", "'\\''") + "'",
        )

    def script(self):
        lines = ["#!/bin/bash", "A=a B='b c' C= D=0,1 N=2 M=3 X=(x 'y z') Y=()"]
        for name in ("f", "g"):
            local = f"local {self.pick(*SCALARS)}={self.word()}"
            lines.append(f"{name}() {{\n{local}\n{self.block(2)}\n}}")
            self.functions.append(name)
        self.at_top = True
        lines += [self.statement() for _ in range(12)]
        return "\n".join([*lines, 'torchrun t.py "$A" "$B" "$C" "$D" "${X[@]}" "${Y[@]}"', ""])
