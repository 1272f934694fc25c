import CSQLite
import CalSupport

/// Waits for another program's lock as SQLite's own timeout does, but gives up when the work is cancelled.
final class BusyWait {
    private static let longestPauseInMilliseconds: Int32 = 50

    var limit: Duration
    private var start: ContinuousClock.Instant = .now

    init(limit: Duration) {
        self.limit = limit
    }

    /// The connection must be closed while this is still alive.
    func install(in handle: OpaquePointer?) {
        let handler: @convention(c) (UnsafeMutableRawPointer?, Int32) -> Int32 = { context, attempts in
            guard let context, Unmanaged<BusyWait>.fromOpaque(context).takeUnretainedValue().pause(after: attempts)
            else { return 0 }
            return 1
        }
        sqlite3_busy_handler(handle, handler, Unmanaged.passUnretained(self).toOpaque())
    }

    /// Returns whether to try again.
    private func pause(after attempts: Int32) -> Bool {
        if attempts == 0 {
            start = .now
        }
        guard start.duration(to: .now) < limit, !Cancellation.isRequested else { return false }

        sqlite3_sleep(2 * min(attempts, Self.longestPauseInMilliseconds / 2) + 1)
        return true
    }
}
