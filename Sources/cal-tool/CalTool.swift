import CalSupport
import Foundation

@main
enum CalTool {
    static let version: String = "0.1.0"

    static func main() {
        // As errors they let temporary files be removed.
        OpenFile.reportWriteSignalsAsErrors()
        exit(run(Array(CommandLine.arguments.dropFirst()), environment: ProcessInfo.processInfo.environment).rawValue)
    }

    private static func run(_ words: [String], environment: [String: String]) -> ExitStatus {
        let console = Console()
        do {
            let arguments = try Arguments(parsing: words)
            if arguments.has(.help) {
                try console.write(arguments.namesCommand ? HelpText.page(for: arguments.command) : HelpText.overview)
            } else if arguments.has(.version) {
                try console.write("cal-tool \(version)\n")
            } else {
                try arguments.command.run(Context(arguments: arguments, environment: environment, console: console))
            }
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
}
