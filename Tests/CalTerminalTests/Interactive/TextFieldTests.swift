import Testing

@testable import CalTerminal

extension TextField {
    /// With a bar where the cursor is.
    fileprivate var marked: String { String(characters[..<cursor]) + "|" + String(characters[cursor...]) }

    fileprivate mutating func type(_ keys: String) {
        var decoder = KeyDecoder()
        for key in decoder.decode(keys.utf8) {
            handle(key)
        }
    }
}

struct TextFieldTests {
    @Test(arguments: [
        ("\u{01}>", ">|tea at five-ish"),
        ("\u{01}\u{04}\u{05}!", "ea at five-ish!|"),
        ("\u{17}", "tea at |"),
        ("\u{1B}\u{7F}", "tea at five-|"),
        ("\u{1B}b\u{1B}b\u{0B}", "tea at |"),
        ("\u{1B}b\u{15}\u{05} \u{19}", "ish tea at five-|"),
        ("\u{01}\u{1B}f\u{1B}d", "tea| five-ish"),
        ("\u{01}\u{7F}\u{02}\u{06}\u{1B}[3~", "t|a at five-ish"),
        (" 👩‍👩‍👧e\u{301}\u{7F}\u{02}", "tea at five-ish |👩‍👩‍👧"),
        (Sent.paste("\tone\r\ntwo\u{1B}\u{07}\n"), "tea at five-ish one two|"),
    ])
    func editsLikeAShell(keys: String, result: String) {
        var field = TextField("tea at five-ish")
        field.type(keys)
        #expect(field.marked == result)
    }

    @Test func paragraphsKeepTheirLines() {
        var field = TextField(allowsLineBreaks: true)
        field.type(Sent.paste("first\rab") + "\u{1B}\rthird" + Sent.up + "!" + Sent.up + "\u{0B}")
        #expect(field.marked == "fir|\nab!\nthird")

        let movesOn = field.handle(.up)
        #expect(!movesOn)
    }

    @Test func theCursorCountsColumnsAndStaysInView() {
        var field = TextField("会議のあとで昼食")
        #expect(field.line(width: 20).cursor?.column == 16)

        let scrolled = field.line(width: 8)
        #expect(scrolled.lines[0].rendered(usingColor: false) == "で昼食")
        #expect(scrolled.cursor?.column == 6)

        field.type("\u{01}\u{06}")
        #expect(field.line(width: 8).lines[0].rendered(usingColor: false) == "会議の…")
        #expect(field.line(width: 8).cursor?.column == 2)
    }

    @Test func paragraphsWrapAndScroll() {
        let block = TextField("one\n会議のあと", allowsLineBreaks: true).lines(width: 7, height: 2)
        #expect(block.lines.map { $0.rendered(usingColor: false) } == ["会議の", "あと"])
        #expect(block.cursor == Position(column: 4, row: 1))
    }
}
