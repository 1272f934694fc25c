import Testing

@testable import CalTerminal

struct KeyDecoderTests {
    private static let samples: [(String, [Key])] = [
        ("\u{1B}[A\u{1B}OB\u{1B}[1;2C\u{1B}OD", [.up, .down, .right, .left]),
        ("\u{1B}[5~\u{1B}[6~\u{1B}[H\u{1B}[4~\u{1B}[Z", [.pageUp, .pageDown, .home, .end, .backTab]),
        ("\r\t\u{7F}\u{03}", [.enter, .tab, .backspace, .control("c")]),
        ("aé日🎉", [.character("a"), .character("é"), .character("日"), .character("🎉")]),
        ("\u{1B}[<0;12;4M\u{1B}[<0;12;4m", [.click(column: 11, row: 3)]),
        ("\u{1B}[<64;1;1M\u{1B}[<65;300;2M", [.wheel(-1, column: 0, row: 0), .wheel(1, column: 299, row: 1)]),
        ("\u{1B}\u{1B}[A\u{1B}q", [.escape, .up, .escape, .character("q")]),
        ("\u{1B}[15~\u{1B}[<0;99999999999999999999;1Mx", [.character("x")]),
        (
            "\u{1B}[3~\u{1B}[1;5D\u{1B}f\u{1B}\u{7F}\u{1B}\r",
            [.delete, .wordLeft, .wordRight, .backspaceWord, .lineBreak]
        ),
        ("\u{1B}[200~d\r日\u{1B}[A\u{03}\u{1B}[201~q", [.paste("d\r日\u{1B}[A\u{03}"), .character("q")]),
    ]

    @Test(arguments: samples)
    func decodesWhereverTheBytesAreSplit(text: String, keys: [Key]) {
        for cut in 0...text.utf8.count {
            var decoder = KeyDecoder()
            let beforeCut = decoder.decode(text.utf8.prefix(cut))
            let afterCut = decoder.decode(text.utf8.dropFirst(cut))
            #expect(beforeCut + afterCut == keys)
        }
    }

    @Test func escapeAloneNeedsAPause() {
        var decoder = KeyDecoder()
        #expect(decoder.decode([0x1B]) == [])
        #expect(decoder.flush() == [.escape])
    }

    @Test func aPasteOutlastsAPauseUnlessItIsInterrupted() {
        var decoder = KeyDecoder()
        #expect(decoder.decode("\u{1B}[200~a".utf8) + decoder.flush() == [])

        var interrupted = decoder
        #expect(interrupted.decode([0x03]) == [.control("c")])
        #expect(decoder.decode("d\u{1B}[201~".utf8) == [.paste("ad")])
    }

    @Test func aHugePasteIsCutAndNoneOfItBecomesKeys() {
        var decoder = KeyDecoder()
        let keys = decoder.decode(Sent.paste(String(repeating: "d", count: 70_000)).utf8)
        #expect(keys == [.paste(String(repeating: "d", count: 65_536))])
    }

    @Test func brokenUTF8DoesNotSwallowTheNextKey() {
        var decoder = KeyDecoder()
        #expect(decoder.decode([0xFF, 0xED, 0xA0, 0x80, 0xE6, 0x71]) == [.character("q")])
    }
}
