import Testing

struct PickTests {
    /// What the terminal sends for the arrow keys, and for `⇣`, a turn of the mouse wheel.
    private static let sequences: [Character: String] = [
        "↑": "\u{1B}[A",
        "↓": "\u{1B}[B",
        "→": "\u{1B}[C",
        "←": "\u{1B}[D",
        "⇣": "\u{1B}[<65;70;5M",
    ]
    private static let leavingScreen: String = "\u{1B}[?1049l"

    private func start(_ line: String, in tool: Tool, typing keys: String) throws -> PseudoTerminal {
        let terminal = try PseudoTerminal(tool, ["pick"] + line.words)
        try terminal.expect("Esc cancel")

        let sent = keys.map { key in Self.sequences[key] ?? String(key) }
        terminal.type(sent.joined())
        return terminal
    }

    @Test(arguments: [
        ("date --initial 2014-01-31", "↓", "2014-02-28"),
        ("date --initial 2014-01-31 --json", "⇣", #"{"value":"2014-02-28"}"#),
        ("date --initial 2012-02-29", "→→2016", "2016-02-29"),
        ("date --max 2014-09", "→→↓", "2014-09-30"),
        ("date --initial 2014-01-31 --locale he_IL", "←↓", "2014-02-28"),
        ("datetime --initial 2014-09-02T09:15+02:00 --locale he_IL", "←↓←↓", "2014-09-02T10:16+02:00"),
        ("datetime --initial 2014-09-02T09:15+02:00 --locale he_IL", "\t↓", "2014-09-02T10:15+02:00"),
        ("time --minute-interval 15", "0920", "09:15"),
        ("datetime --initial 2014-09-02T09:15+02:00", "→↑←↓", "2014-09-03T08:15+02:00"),
        ("countdown --initial PT30M", "↓", "PT1H30M"),
        ("duration --min 1m", "000005\r←←←1", "PT10M5S"),
        ("day --max 2014-09-05", "↓", "2014-09-05"),
        ("range", "\r→→→", "2014-09-02/2014-09-05"),
        ("range --initial 2014-09-02/2014-10-05", "", "2014-09-02/2014-10-05"),
    ])
    func printsTheChoice(line: String, keys: String, choice: String) throws {
        let tool = try Tool()
        let terminal = try start(line, in: tool, typing: keys + "\r")

        try terminal.expect(Self.leavingScreen + choice + "\r\n")
        #expect(try terminal.wait() == 0)
    }

    @Test(arguments: ["date", "range"], ["q", "\u{1B}"])
    func cancelsWithStatus130(kind: String, key: String) throws {
        let tool = try Tool()
        #expect(try start(kind, in: tool, typing: key).wait() == 130)
    }

    @Test func refusesAtOnceWhatCannotWork() throws {
        let tool = try Tool()

        let outcome = try tool.run("pick date")
        #expect(outcome.status == 1)
        #expect(outcome.output.isEmpty)
        #expect(outcome.errors.contains("needs a terminal"))

        #expect(try tool.run("pick duration --initial 100h").status == 2)
    }
}
