import CalKit
import CalSupport
import CalSync

/// The exit statuses that scripts rely on.
enum ExitStatus: Int32 {
    case done = 0
    case failed = 1
    case usage = 2
    case incomplete = 3
    case cancelled = 130
}

/// What ends a command early: a message, and an exit status.
struct Failure: Error, CustomStringConvertible {
    var status: ExitStatus
    var description: String
    /// Whether the message starts with `file:line:`, which an editor looks for at the start of the line.
    var startsWithFile = false

    /// The line for standard error.
    var line: String { startsWithFile ? description : "cal-tool: " + description }

    static func usage(_ message: String) -> Failure {
        Failure(status: .usage, description: message)
    }

    static func failed(_ message: String) -> Failure {
        Failure(status: .failed, description: message)
    }

    /// A feed's URL is a secret, so it is not repeated.
    static let urlInPlaceOfFile = failed(
        "a URL is no file; follow it with `cal-tool subscribe URL`, or read it once with `curl URL | cal-tool import -`"
    )

    static let secretAsArgument = usage(
        "a password or token is never taken as an argument, where others could read it; "
            + "use --password-command CMD, --token-command CMD, $CAL_TOOL_PASSWORD or the prompt")
}

// MARK: Library errors

// The libraries give a kind and facts. The advice that names commands and options is added here,
// and for a `SyncError` beside the commands that sync.

private let encodingAdvice = "; give the file's encoding with --encoding, as in `--encoding windows-1252`"

extension ICSWarning {
    /// What to do about it, to follow its message. It is empty for most kinds.
    var advice: String {
        switch kind {
        case .invalidEncoding: encodingAdvice
        case .otherOrganizer: "; if they have taken it over, import it with --force"
        case .misdirectedReply: "; if that address is yours, add it to the setting me"
        case .possibleDuplicate: "; if this file is to take the place of an earlier one, import it with --replace"
        default: ""
        }
    }
}

extension StoreError {
    var messageWithAdvice: String {
        damage.map { "the store is damaged (\($0)); try `cal-tool check --repair`, or restore a backup" } ?? message
    }
}

extension EventError {
    fileprivate var failure: Failure {
        switch kind {
        case .needsScope:
            .usage(
                "\(self): add `--scope this --on DAY` for one occurrence, `--scope following --on DAY` for that one "
                    + "and all after it, or `--scope all` for every one")
        case .needsOccurrence: .usage("\(self), with --on DAY")
        case .losesExceptions: .failed("\(self); change those first, or give --force")
        case .movesThePast: .failed("\(self); use `--scope following --on DAY` to leave the past, or give --force")
        default: .failed(description)
        }
    }
}

extension Failure {
    init(_ error: any Error) {
        switch error {
        case let failure as Failure:
            self = failure
        case let error as DateError:
            self = .usage(error.description)
        case let error as EventError where [.endBeforeStart, .invalidEdit, .unreadableRule].contains(error.kind):
            self = .usage(error.description)
        case let error as EventError:
            self = error.failure
        case let error as SyncError:
            self.init(
                status: error.kind == .invalidSetting ? .usage : .failed, description: error.descriptionWithAdvice)
        case let error as StoreError:
            self = .failed("\(error.path): \(error.messageWithAdvice)")
        case let error as ICSError:
            let advice = error.kind == .invalidEncoding ? encodingAdvice : ""
            self.init(status: .failed, description: error.description + advice, startsWithFile: error.file != nil)
        default:
            self = .failed("\(error)")
        }
    }
}
