import CalSupport
import Testing

@testable import CalTerminal

struct PainterTests {
    @Test func sendsOnlyLinesThatChanged() {
        var painter = Painter(usesColor: false)
        _ = painter.update(to: [Line("a"), Line("b")], size: .standard)

        let changed = [Line("a"), Line("c")]
        let update = painter.update(to: changed, size: .standard)
        #expect(update == "\u{1B}[?2026h\u{1B}[2;1H\u{1B}[Kc\u{1B}[?2026l")

        #expect(painter.update(to: changed, size: .standard) == "")
    }

    @Test func showsTheCursorOnlyWhileThereIsOne() {
        var painter = Painter(usesColor: false)
        _ = painter.update(to: [], size: .standard)

        let cursor = Position(column: 4, row: 1)
        #expect(painter.update(to: [], size: .standard, cursor: cursor).contains("\u{1B}[2;5H\u{1B}[?25h"))
        #expect(painter.update(to: [], size: .standard, cursor: cursor) == "")
        #expect(painter.update(to: [], size: .standard).contains("\u{1B}[?25l"))
    }
}

struct TickerTests {
    @Test func wakingEarlyDoesNotPutTheTickOff() {
        let start = ContinuousClock.now
        var ticker = Ticker()

        let ticks = stride(from: 0, through: 250, by: 25).filter { milliseconds in
            ticker.isDue(every: .milliseconds(100), at: start + .milliseconds(milliseconds))
        }
        #expect(ticks == [0, 100, 200])
        #expect(ticker.millisecondsLeft(every: .milliseconds(100), at: start + .microseconds(250_500)) == 50)
        #expect(ticker.millisecondsLeft(every: nil, at: start) == nil)
    }
}

struct TerminalTests {
    @Test func aPipeIsNoTerminal() throws {
        let pipe = try OpenFile.pipe(named: "pipe")
        defer { pipe.reader.close() }
        defer { pipe.writer.close() }

        #expect(!pipe.writer.isTerminal)
        #expect(pipe.writer.terminalSize == nil)
    }
}
