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
}
