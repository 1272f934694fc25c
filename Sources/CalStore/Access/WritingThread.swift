import CalSupport
import Foundation

/// Keeps a thread from waiting for a lock that it holds itself.
///
/// A write never suspends, so its thread stands for it. A task-local would also reach the tasks that it starts, and
/// those can wait their turn.
enum WritingThread {
    /// Runs `body`, unless this thread is writing to that file already, through whichever `EventStore`.
    static func claim<Result>(_ path: String, _ body: () throws -> Result) throws -> Result {
        let key = "CalStore is writing " + FileSystem.canonical(path)
        let notes = Thread.current.threadDictionary
        guard notes[key] == nil else { throw StoreError.nestedWrite(path) }

        notes[key] = true
        defer { notes.removeObject(forKey: key) }
        return try body()
    }
}

extension StoreError {
    static func nestedWrite(_ path: String) -> StoreError {
        StoreError(
            .busy, path: path,
            "a change cannot start inside another, which it would wait for; make it afterwards, or make both "
                + "through the batch that `batch` hands you")
    }
}
