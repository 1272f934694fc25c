import CPlatform
import CalSupport
import Foundation

@main
enum CalTool {
    static let version = "0.3.0"

    static func main() {
        // SIGPIPE and SIGXFSZ would end the program before it has removed its temporary files.
        OpenFile.reportWriteSignalsAsErrors()
        calkit_fit_into_address_limit()

        let console = Console()
        let writes = WriteTracker { Interruption.cleanUp(after: $0) }
        do {
            let arguments = try Arguments(parsing: Array(CommandLine.arguments.dropFirst()))
            try writes.record { try run(arguments, console: console, writes: writes) }
            try console.flush()
        } catch {
            report(error, afterChanging: writes.changedPaths, on: console)
        }
        exit(console.status.rawValue)
    }

    private static func run(_ arguments: Arguments, console: Console, writes: WriteTracker) throws {
        if arguments.has(.help) {
            try console.write(arguments.namesCommand ? HelpText.page(for: arguments.command) : HelpText.overview)
        } else if arguments.has(.version) {
            try console.write("cal-tool \(version)\n")
        } else {
            let context = try Context(
                arguments: arguments, environment: ProcessInfo.processInfo.environment, console: console,
                writeTracker: writes)
            do {
                try arguments.command.run(context)
            } catch {
                throw context.explaining(error)
            }
        }
    }

    private static func report(_ error: any Error, afterChanging paths: Set<String>, on console: Console) {
        let hasReaderLeft = (error as? FileError)?.isClosedPipe == true
        if hasReaderLeft, paths.isEmpty {
            return
        }

        let failure = Failure(error)
        console.note(failure.line)
        console.status = failure.status

        // Scripts take a failure to mean that nothing changed, and would make the change again.
        if let path = paths.first {
            let place = paths.count == 1 ? ", and is saved in \(path)" : " in \(paths.count.counted("file"))"
            console.warn("the change was made all the same" + place)
            console.status = .incomplete
        }
    }
}
