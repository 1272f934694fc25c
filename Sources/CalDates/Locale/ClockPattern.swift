import CalSupport

/// How a locale writes a time of day. It is read once, since a listing writes thousands of times.
struct ClockPattern {
    private enum Part: Equatable {
        /// From 00 to 23. It always has two digits, so that times line up.
        case hour
        /// From 1 to 12.
        case hourOnDial
        /// From 0 to 11.
        case hourFromZero
        case minute
        case period
        case literal(Character)
    }

    /// The POSIX locale's clock of 12 hours.
    static let posix: ClockPattern = ClockPattern("h:mm a", periods: ["AM", "PM"])

    private var parts: [Part]
    private var periods: [String]

    /// Reads a pattern such as `a h:mm`. `periods` are the names of morning and afternoon, if it has a place for them.
    init(_ pattern: String, periods: [String]) {
        self.periods = periods
        parts = Self.parts(of: pattern)

        // "9:30pm" is narrower than "9:30 PM", and can be typed back.
        let englishPeriods = ["am", "pm"]
        if periods.map({ $0.lowercased() }) == englishPeriods, parts.suffix(2) == [.literal(" "), .period] {
            self.periods = englishPeriods
            parts.remove(at: parts.count - 2)
        }
    }

    func text(for time: WallTime) -> String {
        ShortText.make { text in
            let hour = time.hour
            for part in parts {
                switch part {
                case .hour: text.put(hour, paddedTo: 2)
                case .hourOnDial: text.put((hour + 11) % 12 + 1, paddedTo: 1)
                case .hourFromZero: text.put(hour % 12, paddedTo: 1)
                case .minute: text.put(time.minute, paddedTo: 2)
                case .period: text.put(word: periods.dropFirst(hour / 12).first ?? "")
                case .literal(let character): text.put(word: String(character))
                }
            }
        }
    }

    private static func parts(of pattern: String) -> [Part] {
        var parts: [Part] = []
        var isQuoted = false
        for character in pattern {
            if character == "'" {
                isQuoted.toggle()
            } else if character.isWhitespace {
                parts.append(.literal(" "))
            } else if !isQuoted, let field = field(for: character) {
                if parts.last != field {
                    parts.append(field)
                }
            } else {
                parts.append(.literal(character))
            }
        }
        return parts
    }

    private static func field(for letter: Character) -> Part? {
        switch letter {
        case "H", "k": .hour
        case "h": .hourOnDial
        case "K": .hourFromZero
        case "m": .minute
        case "a", "b", "B": .period
        default: nil
        }
    }
}
