/// How far a sync has come.
public enum SyncProgress: Hashable, Sendable {
    /// Another sync of the same store has to end first.
    case waiting
    /// A remote is asked what has changed.
    case asking(remote: String)
    /// So many of a calendar's changed items have arrived.
    case downloading(calendar: String, done: Int, total: Int)
    /// So many of a calendar's changed items have been sent.
    case uploading(calendar: String, done: Int, total: Int)
}
