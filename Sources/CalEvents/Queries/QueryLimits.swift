import CalSupport

/// The bounds that keep a query quick, whatever the events say.
public enum QueryLimits {
    /// One series is cut short after this many occurrences in one query.
    public static let occurrencesPerSeries: Int = 100_000
    /// A query with more occurrences than this in all is refused.
    public static let occurrencesPerQuery: Int = 5_000_000
    /// A query with more conflicts than this is refused.
    public static let conflictsPerQuery: Int = 500_000
    /// A query with more reminders than this is refused.
    public static let remindersPerQuery: Int = 1_000_000

    /// How many more days one series' occurrences may cover between them than a query has. Views list each day.
    static let extraDaysPerSeries: Int = 1_000_000
    /// Days and instances that are looked at for one series. It is enough to walk every day until the year 9999.
    static let workPerSeries: Int = 5_000_000
}

extension EventError {
    static func tooMany(_ things: String, limit: Int, remedy: String = "ask for fewer days") -> EventError {
        EventError(.tooManyOccurrences, "those days have over \(limit.grouped) \(things); \(remedy)")
    }
}
