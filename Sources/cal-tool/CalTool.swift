import CalSupport
import Foundation

@main
enum CalTool {
    static let version: String = "0.2.0"

    static func main() {
        // As errors they let temporary files be removed.
        OpenFile.reportWriteSignalsAsErrors()

        let words = Array(CommandLine.arguments.dropFirst())
        let status = run(words, environment: Environment.current)
        exit(status.rawValue)
    }

    private static func run(_ words: [String], environment: [String: String]) -> ExitStatus {
        let console = Console()
        let footprint = WriteTracker { Interruption.cleanUp(after: $0) }
        do {
            try footprint.record {
                try perform(Arguments(parsing: words), environment: environment, console: console, footprint: footprint)
            }
            try console.flush()
            return console.status
        } catch {
            return report(error, afterChanging: footprint.changedPaths, on: console)
        }
    }

    /// Scripts take a failure to mean that nothing changed, and would make the change again.
    private static func report(_ error: any Error, afterChanging paths: Set<String>, on console: Console) -> ExitStatus
    {
        let failure = Failure(error)
        guard let path = paths.first else {
            let hasReaderLeft = (error as? FileError)?.isClosedPipe == true
            guard !hasReaderLeft else { return console.status }

            console.note(failure.line)
            return failure.status
        }

        console.note(failure.line)
        if paths.count == 1 {
            console.note("cal-tool: the change was made all the same, and is saved in \(path)")
        } else {
            console.note("cal-tool: the change was made all the same in \(paths.count.counted("file"))")
        }
        return .incomplete
    }

    private static func perform(
        _ arguments: Arguments, environment: [String: String], console: Console, footprint: WriteTracker
    ) throws {
        if arguments.has(.help), arguments.namesCommand {
            try console.write(HelpText.page(for: arguments.command))
        } else if arguments.has(.help) {
            try console.write(HelpText.overview)
        } else if arguments.has(.version) {
            try console.write("cal-tool \(version)\n")
        } else {
            let context = try Context(
                arguments: arguments, environment: environment, console: console, footprint: footprint)
            try context.pointingToToDos { try arguments.command.run(context) }
        }
    }
}
