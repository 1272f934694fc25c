import CalSupport
import Testing

struct ASCIITests {
    @Test func bytesAreClassedAsTheStandardLibraryClassesASCII() {
        for byte in UInt8.min...UInt8.max {
            let character = Character(Unicode.Scalar(byte))
            #expect(byte.isDigit == (character.isASCII && character.isNumber))
            #expect(byte.isLetter == (character.isASCII && character.isLetter))
            #expect(byte.isBlank == (character == " " || character == "\t"))
            #expect(byte.isLineEnd == (character == "\n" || character == "\r"))
            #expect(byte.isUTF8Continuation == UTF8.isContinuation(byte))
        }
    }

    @Test func onlyASCIILettersChangeCase() {
        #expect("@az[`AZ{é".asciiUppercased == "@AZ[`AZ{é")
        #expect("@az[`AZ{É".asciiLowercased == "@az[`az{É")
        #expect("DTSTART".asciiUppercased == "DTSTART")
    }

    @Test func aByteComparesWithALiteral() {
        let semicolon = UInt8(ascii: ";")
        #expect(";" ~= semicolon)
        #expect(Array("a;b".utf8).filter { $0 != ";" } == Array("ab".utf8))
    }

    @Test(arguments: [" \ta b\t ": "a b", "a": "a", "  ": "", "": "", "\na": "\na"])
    func trimmingTakesSpacesAndTabsOnly(text: String, trimmed: String) {
        #expect(text.trimmed == trimmed)
    }

    @Test func aCombiningMarkCannotHideASeparator() {
        #expect("a,\u{301}b,,".fields(separatedBy: ",") == ["a", "\u{301}b", "", ""])
    }

    @Test func bytewiseOrderTellsSpellingsOfAnAccentApart() {
        #expect("e\u{301}".precedesBytewise("\u{E9}"))
        #expect(!"\u{E9}".precedesBytewise("e\u{301}"))
        #expect(!"a".precedesBytewise("a"))
    }

    @Test(arguments: [("banana", "ana", 1), ("banana", "", 0), ("banana", "nab", nil), ("", "a", nil)])
    func searchFindsTheFirstMatch(text: String, needle: String, offset: Int?) {
        let found = Array(text.utf8).withUnsafeBytes { haystack in
            Array(needle.utf8).withUnsafeBytes { haystack.firstOffset(of: $0) }
        }
        #expect(found == offset)
    }
}
