import CalKit
import CalSupport

/// The exit statuses that scripts rely on.
enum ExitStatus: Int32 {
    case done = 0
    case failed = 1
    case usage = 2
    case incomplete = 3
    case cancelled = 130
}

/// What ends a command early: one line for standard error, and an exit status.
struct Failure: Error {
    let status: ExitStatus
    let line: String

    static func usage(_ message: String) -> Failure { Failure(status: .usage, line: "cal-tool: " + message) }
    static func failed(_ message: String) -> Failure { Failure(status: .failed, line: "cal-tool: " + message) }
}

extension Failure {
    init(_ error: any Error) {
        switch error {
        case let failure as Failure: self = failure
        case let error as DateError: self = .usage(error.description)
        case let error as EventError where [.endBeforeStart, .invalidEdit, .unreadableRule].contains(error.kind):
            self = .usage(error.description)
        case let error as ICSError where error.file != nil: self.init(status: .failed, line: error.description)
        default: self = .failed("\(error)")
        }
    }
}

extension String {
    /// The advice for a mistyped name: the nearest candidate, or else `fallback`.
    func suggestion(from candidates: [String], prefix: String = "", else fallback: String) -> String {
        nearest(in: candidates).map { "did you mean \(prefix)\($0)?" } ?? fallback
    }
}
