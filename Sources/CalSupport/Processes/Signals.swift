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

/// Ctrl-C, `SIGTERM` and `SIGHUP`. They belong to the program, so no library calls this.
package enum Interruption {
    static let signals = [SIGINT, SIGTERM, SIGHUP]

    /// Makes an interruption remove the tracker's temporary files, call `tidy`, and end the process as it would have.
    ///
    /// Signals that are ignored, as under `nohup`, or blocked are left alone. So a second call does nothing.
    package static func cleanUp(after tracker: WriteTracker, and tidy: @escaping @Sendable () -> Void = {}) {
        let blocked = SignalMask.change(SIG_BLOCK, [])
        let watched = signals.filter { signal in
            let isBlocked = withUnsafePointer(to: blocked) { sigismember($0, signal) == 1 }
            return !isBlocked && hasDefaultAction(signal)
        }
        guard !watched.isEmpty else { return }

        // A blocked signal waits for the thread, which can do what would be unsafe in a handler.
        SignalMask.change(SIG_BLOCK, watched)
        Thread.detachNewThread {
            var awaited = SignalMask.set(of: watched)
            var signal: Int32 = 0
            guard sigwait(&awaited, &signal) == 0 else { return }

            tracker.abandon {
                tidy()
                SignalMask.change(SIG_UNBLOCK, [signal])
                raise(signal)
            }
        }
    }

    private static func hasDefaultAction(_ signal: Int32) -> Bool {
        var action = sigaction()
        sigaction(signal, nil, &action)
        // The handler is the first field, under a name that differs between platforms, and the default is 0.
        return withUnsafeBytes(of: action) { $0.load(as: Int.self) == 0 }
    }
}

extension OpenFile {
    /// Makes a closed pipe and a file-size limit errors of ``write(_:)``, where they would end the process.
    package static func reportWriteSignalsAsErrors() {
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
    }

    /// Keeps a closed socket from ending the process, for the rest of the calling thread's life.
    package static func holdBackBrokenPipes() {
        SignalMask.change(SIG_BLOCK, [SIGPIPE])
    }
}
