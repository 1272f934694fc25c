import CalKit
import CalTerminal

extension Context {
    /// Runs a picker on the terminal, and gives it back as it was left. `nil` means that it was interrupted.
    func run<Picker: InteractiveScreen>(picker: Picker) throws -> Picker? {
        // Standard output is usually captured, so it says nothing about the terminal's colours.
        let usesColor = usesColor(on: .standardInput)
        guard let session = InteractiveSession(usesColor: usesColor, environment: environment) else {
            throw Failure.failed("pick needs a terminal on standard input; in a pipeline, add `</dev/tty`")
        }

        var picker = picker
        guard try session.run(&picker) == .finished else { return nil }
        return picker
    }

    /// The length that an option names, in seconds.
    func seconds(of option: Option, upTo limit: Int = .max) throws -> Int? {
        guard let seconds = try arguments.value(of: option, DateParser.seconds) else { return nil }
        guard seconds <= limit else {
            throw Failure.usage("\(option.flag): \(seconds.isoDuration) is too long; the most is \(limit.isoDuration)")
        }
        return seconds
    }
}
