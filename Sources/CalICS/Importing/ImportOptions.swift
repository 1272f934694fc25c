/// Where an import goes, and how.
public struct ImportOptions: Hashable, Sendable {
    /// The calendar for all events.
    ///
    /// Without one, events go to the calendar that their file names, under the name that it has by now. With neither, a
    /// known `UID` updates the calendars that hold it, and the rest go to `default`.
    public var calendar: String?
    /// Whether each calendar is to mirror its files, losing the events that they do not have.
    public var replaces: Bool
    /// Whether only to report what would happen.
    public var isDryRun: Bool

    /// Options for an import.
    public init(calendar: String? = nil, replaces: Bool = false, isDryRun: Bool = false) {
        self.calendar = calendar
        self.replaces = replaces
        self.isDryRun = isDryRun
    }
}
