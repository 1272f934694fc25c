import Testing

@testable import CalTerminal

struct KeyDecoderTests {
    private static let samples: [(String, [Key])] = [
        ("\u{1B}[A\u{1B}OB\u{1B}[1;5C\u{1B}OD", [.up, .down, .right, .left]),
        ("\u{1B}[5~\u{1B}[6~\u{1B}[H\u{1B}[4~\u{1B}[Z", [.pageUp, .pageDown, .home, .end, .backTab]),
        ("\r\t\u{7F}\u{03}", [.enter, .tab, .backspace, .control("c")]),
        ("aé日🎉", [.character("a"), .character("é"), .character("日"), .character("🎉")]),
        ("\u{1B}[<0;12;4M\u{1B}[<0;12;4m", [.click(column: 11, row: 3)]),
        ("\u{1B}[<64;1;1M\u{1B}[<65;300;2M", [.wheel(-1, column: 0, row: 0), .wheel(1, column: 299, row: 1)]),
        ("\u{1B}\u{1B}[A\u{1B}q", [.escape, .up, .escape, .character("q")]),
        ("\u{1B}[15~\u{1B}[<0;99999999999999999999;1Mx", [.character("x")]),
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

    @Test func brokenUTF8DoesNotSwallowTheNextKey() {
        var decoder = KeyDecoder()
        #expect(decoder.decode([0xFF, 0xED, 0xA0, 0x80, 0xE6, 0x71]) == [.character("q")])
    }
}
