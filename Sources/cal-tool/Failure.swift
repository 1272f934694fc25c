import CalKit
import CalSupport

/// What ends a command early: one line for standard error, and an exit status.
struct Failure: Error {
    let status: ExitStatus
    let line: String

    static func usage(_ message: String) -> Failure {
        Failure(status: .usage, line: "cal-tool: " + message)
    }

    static func failed(_ message: String) -> Failure {
        Failure(status: .failed, line: "cal-tool: " + message)
    }

    /// For a URL that stands where a file is expected.
    static func download(_ url: String) -> Failure {
        .failed("\(url.quoted) is a URL, and only files are read; run `curl URL | cal-tool import -`")
    }
}

extension Failure {
    init(_ error: any Error) {
        switch error {
        case let failure as Failure:
            self = failure
        case let error as DateError:
            self = .usage(error.description)
        case let error as EventError where error.isAboutWhatWasTyped:
            self = .usage(error.description)
        case let error as ICSError where error.file != nil:
            // The line starts with the file's name, where an editor looks for it.
            self.init(status: .failed, line: error.description)
        default:
            self = .failed("\(error)")
        }
    }
}

extension EventError {
    fileprivate var isAboutWhatWasTyped: Bool {
        [.endBeforeStart, .invalidEdit, .unreadableRule].contains(kind)
    }
}
