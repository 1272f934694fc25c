import CalSupport
import Foundation

@main
enum CalTool {
    static let version: String = "0.1.0"

    static func main() {
        // As errors they let temporary files be removed.
        OpenFile.reportWriteSignalsAsErrors()

        let words = Array(CommandLine.arguments.dropFirst())
        let status = run(words, environment: ProcessInfo.processInfo.environment)
        exit(status.rawValue)
    }

    private static func run(_ words: [String], environment: [String: String]) -> ExitStatus {
        let console = Console()
        do {
            let arguments = try Arguments(parsing: words)
            try perform(arguments, environment: environment, console: console)
            try console.flush()
            return console.status
        } catch let error as FileError where error.isClosedPipe {
            return console.status
        } catch {
            let failure = Failure(error)
            console.note(failure.line)
            return failure.status
        }
    }

    private static func perform(_ arguments: Arguments, environment: [String: String], console: Console) throws {
        if arguments.has(.help), arguments.namesCommand {
            try console.write(HelpText.page(for: arguments.command))
        } else if arguments.has(.help) {
            try console.write(HelpText.overview)
        } else if arguments.has(.version) {
            try console.write("cal-tool \(version)\n")
        } else {
            let context = try Context(arguments: arguments, environment: environment, console: console)
            try arguments.command.run(context)
        }
    }
}
