import CalSupport
import Testing

struct TextTests {
    @Test(arguments: [
        ("Zoe", 3), ("Zoe\u{308}", 3), ("会議", 4), ("ｱ", 1), ("🍕", 2), ("👩‍💻", 2), ("🇩🇪", 2), ("❤️", 2), ("한", 2),
        ("✌", 1), ("✌🏽", 2), ("✌\u{FE0E}", 1), ("👍🏿", 2), ("⛹🏽‍♀️", 2), ("🏳️‍🌈", 2), ("🇩🇪🇫🇷", 4),
        ("1\u{FE0F}\u{20E3}", 2), ("#\u{20E3}", 2), ("1\u{200D}", 1), ("a\u{FE0F}", 1), ("🏴󠁧󠁢󠁳󠁣󠁴󠁿", 2),
    ])
    func widthIsInTerminalCells(text: String, columns: Int) {
        #expect(text.columns == columns)
    }

    @Test func textIsCutBetweenCharactersAndKeepsItsLeadingSpace() {
        #expect("定例会議".truncated(toColumns: 6) == "定例…")
        #expect(" @ Room 4".truncated(toColumns: 8) == " @ Room…")
        #expect("定例会議".truncated(toColumns: 8) == "定例会議")
    }

    @Test func aCharacterOfSeveralScalarsIsKeptOrCutWhole() {
        #expect("Zoe\u{308} Ames".truncated(toColumns: 4) == "Zoe\u{308}…")
        #expect("a👩‍💻bc".truncated(toColumns: 4) == "a👩‍💻…")
        #expect("a👩‍💻bc".truncated(toColumns: 3) == "a…")
    }

    @Test func controlCharactersAreMadeHarmless() {
        #expect("a\u{1B}[2J\nb\u{9B}\u{202E}c".printable == "a\u{FFFD}[2J b\u{FFFD}c")
    }

    @Test func textWithNoControlCharactersStaysAsItIs() {
        #expect(["plain", "Zoë 会議"].map(\.printable) == ["plain", "Zoë 会議"])
    }

    @Test func theEllipsisNeedsRoomAndFollowsNoSpace() {
        #expect("Room 4 east".truncated(toColumns: 6) == "Room…")
        #expect("Room".truncated(toColumns: 1) == "…")
        #expect("Room".truncated(toColumns: 0) == "")
    }
}
