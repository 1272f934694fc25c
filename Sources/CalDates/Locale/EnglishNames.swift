/// The names that typed dates, rules in words and the POSIX locale share.
package enum EnglishNames {
    package static let weekdays: [String] = [
        "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday",
    ]
    package static let months: [String] = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
        "November", "December",
    ]

    /// Where the name that starts with `word` stands, if `word` has at least `shortest` letters.
    static func index(of word: String, in names: [String], shortest: Int) -> Int? {
        let word = word.lowercased()
        guard word.count >= shortest else { return nil }
        return names.firstIndex { $0.lowercased().hasPrefix(word) }
    }

    /// "2 September 2014".
    package static func name(of day: Day) -> String {
        let (year, month, number) = day.components
        return "\(number) \(months[month - 1]) \(year)"
    }
}
