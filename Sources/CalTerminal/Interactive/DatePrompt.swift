import CalDates

/// A line on which a date is typed.
struct DatePrompt {
    private static let longestText: Int = 60

    let parser: DateParser
    private var text: String = ""
    private var isRefused: Bool = false

    init(today: Day) {
        parser = DateParser(today: today)
    }

    var line: Line {
        Line("Go to: ", .bold) + Line(text + "_  ") + hint
    }

    /// Gives the day once Enter is pressed on one. A month or a year stands for its first day.
    mutating func handle(_ key: Key) -> Day? {
        isRefused = false

        switch key {
        case .character(let character) where text.unicodeScalars.count < Self.longestText:
            text.append(character)
        case .backspace:
            text = String(text.dropLast())
        case .control("u"):
            text = ""
        case .enter:
            if let period = try? parser.period(text) {
                return period.days.lowerBound
            }
            isRefused = true
        default:
            break
        }
        return nil
    }

    private var hint: Line {
        guard isRefused else { return Line("Enter goes, Esc cancels", .dim) }
        return Line("not a date; try 2014-09-10, sep 2014 or friday", .bold)
    }
}
