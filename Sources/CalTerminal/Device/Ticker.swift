import CalSupport

/// Keeps a screen's ticks on time, however many keys come between them.
struct Ticker {
    private static let longestWait: Duration = .seconds(3600)

    private var lastTick: ContinuousClock.Instant?

    /// Counts as a tick if one is due.
    mutating func isDue(every interval: Duration?, at now: ContinuousClock.Instant) -> Bool {
        guard millisecondsLeft(every: interval, at: now) == 0 else { return false }

        lastTick = now
        return true
    }

    /// Until the next tick, or `nil` if none is wanted.
    func millisecondsLeft(every interval: Duration?, at now: ContinuousClock.Instant) -> Int32? {
        guard let interval else { return nil }
        guard let lastTick else { return 0 }

        let left = (lastTick + interval - now).clamped(to: .zero...Self.longestWait)
        return Int32((left / .milliseconds(1)).rounded(.up))
    }
}
