// The small pieces of English that messages are made of.

extension Int {
    /// "1 event", "2 events".
    package func counted(_ noun: String) -> String {
        "\(grouped) \(noun.pluralized(for: self))"
    }
}

extension String {
    private static let longestQuote: Int = 60

    /// A noun whose plural ends in s, in the form for `count` things.
    package func pluralized(for count: Int) -> String {
        guard count != 1 else { return self }
        return self + "s"
    }

    /// In quotes and cut to a length that suits a message.
    package var quoted: String {
        let head = unicodeScalars.prefix(Self.longestQuote)
        let isCut = head.endIndex < unicodeScalars.endIndex
        guard isCut else { return "\"\(self)\"" }
        return "\"\(String(head))…\""
    }
}

extension [String] {
    /// "a, b and c".
    package func listed(_ conjunction: String = "and") -> String {
        guard count > 1, let last else { return joined() }
        return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
    }
}
