import CalDates

@testable import CalTerminal

extension Browser {
    var text: [String] { lines.map { $0.rendered(usingColor: false) } }
    var status: String { text[text.count - 1] }

    /// The row of a list that has the pointer, from there on.
    var chosenRow: String? {
        text.first { $0.contains("›") }.map { String($0.drop { $0 != "›" }) }
    }

    mutating func type(_ keys: String, isRepeat: Bool = false) {
        var decoder = KeyDecoder()
        for key in decoder.decode(keys.utf8) + decoder.flush() {
            handle(key, isRepeat: isRepeat)
        }
    }

    func has(_ piece: String) -> Bool {
        text.contains { $0.contains(piece) }
    }

    func shows(_ day: Day) -> Bool {
        text[0].contains(CalendarLocale.posix.title(of: day))
    }
}

/// What a terminal sends.
enum Sent {
    static let escape: String = "\u{1B}"
    static let backspace: String = "\u{7F}"
    static let up: String = "\u{1B}[A"
    static let down: String = "\u{1B}[B"
    static let left: String = "\u{1B}[D"
    static let end: String = "\u{1B}[F"
    static let backTab: String = "\u{1B}[Z"
    static let clearLine: String = "\u{15}"
    static let choose: String = "\u{0F}"
    static let clickOnFirstCell: String = click(column: 1, row: 2)
    static let wheelDownOnGrid: String = "\u{1B}[<65;2;3M"

    static func click(column: Int, row: Int) -> String {
        "\u{1B}[<0;\(column + 1);\(row + 1)M"
    }

    static func paste(_ text: String) -> String {
        "\u{1B}[200~\(text)\u{1B}[201~"
    }

    static func tabs(_ count: Int) -> String {
        String(repeating: "\t", count: count)
    }
}
