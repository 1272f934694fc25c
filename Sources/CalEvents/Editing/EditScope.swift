/// Which occurrences of a repeating event an edit is for.
public enum EditScope: String, CaseIterable, Hashable, Codable, Sendable {
    /// One occurrence.
    case this
    /// One occurrence and those that the series has after it. They become a series of their own.
    case following
    /// Every occurrence, those that were changed singly too.
    case all
}
