/// How one sync is to go.
public struct SyncOptions: Hashable, Sendable {
    /// Whether to count what would happen, and change nothing on either side.
    public var isDryRun: Bool
    /// Whether a calendar that has turned up empty or gone may lose its items here too.
    public var allowsEmpty: Bool

    /// The options of a usual sync, or others.
    public init(isDryRun: Bool = false, allowsEmpty: Bool = false) {
        self.isDryRun = isDryRun
        self.allowsEmpty = allowsEmpty
    }
}
