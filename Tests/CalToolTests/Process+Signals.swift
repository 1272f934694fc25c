import Foundation

extension Process {
    /// Starts the program with no signal blocked, as a terminal's shell would.
    ///
    /// A child inherits the blocked signals of the test's thread, and a shell that does never returns from `wait`.
    func runWithSignalsUnblocked() throws {
        var noSignals = sigset_t()
        sigemptyset(&noSignals)

        var blockedBefore = sigset_t()
        pthread_sigmask(SIG_SETMASK, &noSignals, &blockedBefore)
        defer { pthread_sigmask(SIG_SETMASK, &blockedBefore, nil) }

        try run()
    }
}
