/// A version that an import brings, and how it came.
struct IncomingComponent: Sendable {
    let version: ComponentReading
    /// Its index among the parts of the import.
    let part: Int
    /// Versions of one file have the same number, and those of a later file a higher one.
    let file: Int
    /// Whether it was sent to someone, as opposed to being part of an export or a feed.
    let isMessage: Bool

    /// Whether it says what a whole event or series is.
    var isMainStatement: Bool { version.role == .statement && version.isMainEvent }
}
