import CalSupport

/// A day of the week, numbered as Foundation numbers them.
public enum Weekday: Int, CaseIterable, Hashable, Codable, Sendable {
    case sunday = 1
    case monday, tuesday, wednesday, thursday, friday, saturday

    /// The weekday that many days later, or earlier if `days` is negative.
    public func advanced(by days: Int) -> Weekday {
        Weekday(rawValue: (rawValue - 1 + days % 7).modulo(7) + 1) ?? self
    }

    /// How many days it takes to reach `other`, from 0 to 6.
    public func days(until other: Weekday) -> Int {
        (other.rawValue - rawValue).modulo(7)
    }

    /// The seven weekdays, starting with this one.
    public var week: [Weekday] { (0..<7).map(advanced(by:)) }

    /// Reads an English name or at least two letters of it, in any case.
    public init?(name: String) {
        guard let number = EnglishNames.position(of: name, in: EnglishNames.weekdays, minLetters: 2) else { return nil }
        self.init(rawValue: number)
    }

    package var englishName: String { EnglishNames.weekdays[rawValue - 1] }
}
