import CalKit
import CalSupport
import CalSync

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

    /// For a URL that stands where a file is expected. A feed's URL is a secret, so it is not repeated.
    static let download: Failure = .failed(
        "a URL is no file; follow it with `cal-tool subscribe URL`, or read it once with `curl URL | cal-tool import -`"
    )

    static let secretAsArgument: Failure = .usage(
        "a password or token is never taken as an argument, where others could read it; "
            + "use --password-command CMD, --token-command CMD, $CAL_TOOL_PASSWORD or the prompt")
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
        case let error as SyncError where error.kind == .invalidSetting:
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
