import Foundation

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
