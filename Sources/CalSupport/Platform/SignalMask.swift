import Foundation

/// The signals that the calling thread holds back.
package enum SignalMask {
    /// Blocks or unblocks signals, and gives those that were blocked before.
    @discardableResult
    package static func change(_ change: Int32, _ signals: [Int32]) -> sigset_t {
        var changed = set(of: signals)
        var before = sigset_t()
        pthread_sigmask(change, &changed, &before)
        return before
    }

    package static func set(of signals: [Int32]) -> sigset_t {
        var set = sigset_t()
        sigemptyset(&set)
        for signal in signals {
            sigaddset(&set, signal)
        }
        return set
    }
}
