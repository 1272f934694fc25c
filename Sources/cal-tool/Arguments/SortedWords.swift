import CalKit
import CalSupport

/// The words of a command line, sorted into the command, its options and its operands.
struct SortedWords {
    /// An option as it was typed. It may stand before the command, so it is not yet known to belong to it.
    struct TypedOption {
        let name: String
        let value: String?
    }

    /// `nil` if no command was typed.
    private(set) var command: Command?
    private(set) var options: [TypedOption] = []
    private(set) var operands: [String] = []

    init(_ words: [String]) throws(Failure) {
        var rest = words[...]
        var takesOptions = true

        while let word = rest.popFirst() {
            let mayBeCommand = command == nil && operands.isEmpty
            if takesOptions, word == "--" {
                takesOptions = false
            } else if takesOptions, Self.isOption(word) {
                let option = try option(word, takingValueFrom: &rest)
                options.append(option)
            } else if mayBeCommand, let named = try Self.command(for: word) {
                command = named
            } else {
                operands.append(word)
            }
        }
    }

    /// `-` is standard input and `-2w` is a date.
    private static func isOption(_ word: String) -> Bool {
        guard word.utf8.first == UInt8(ascii: "-"), let second = word.utf8.dropFirst().first else { return false }
        return !second.isDigit
    }

    /// `nil` for a date, which belongs to the default command.
    private static func command(for word: String) throws(Failure) -> Command? {
        do {
            return try Command.named(word)
        } catch {
            if word.isURL {
                throw .download
            }
            if word.lowercased().hasSuffix(".ics") {
                throw .usage("\(word.quoted) is no command; use `cal-tool import FILE` or `cal-tool --file FILE`")
            }
            guard looksLikeDate(word) else { throw error }
            return nil
        }
    }

    private static func looksLikeDate(_ word: String) -> Bool {
        if word.utf8.contains(where: \.isDigit) {
            return true
        }

        // Only whether the word can be read matters, so any day will do as today.
        let parser = DateParser(today: Day(2000, 1, 1))
        return (try? parser.period(word)) != nil
    }

    /// Reads `--name`, `--name=value` or `--name value`.
    private func option(_ word: String, takingValueFrom rest: inout ArraySlice<String>) throws(Failure) -> TypedOption {
        if word == "-h" {
            return TypedOption(name: Option.help.name, value: nil)
        }

        let parts = word.utf8.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
        let flag = String(utf8: parts[0])
        let known = (command?.options ?? Command.all.flatMap(\.options)) + Option.common
        guard let option = known.first(where: { $0.flag == flag }) else {
            throw .unknownOption(flag, among: known, in: command)
        }

        if parts.count > 1 {
            return TypedOption(name: option.name, value: String(utf8: parts[1]))
        }

        // A forgotten value must not swallow the next option.
        let isFollowedByOption = known.contains { $0.flag == rest.first }
        guard option.takesValue, !isFollowedByOption else { return TypedOption(name: option.name, value: nil) }
        return TypedOption(name: option.name, value: rest.popFirst())
    }
}

extension Failure {
    /// Names the commands that do have `flag`, or else the nearest of the `known` options.
    static func unknownOption(_ flag: String, among known: [Option], in command: Command?) -> Failure {
        let owners = Command.all.filter { owner in
            owner.options.contains { $0.flag == flag }
        }
        if let command, !owners.isEmpty {
            return .usage("\(command.name) has no option \(flag); it belongs to \(owners.map(\.name).listed())")
        }

        // Whatever follows such a start may be the secret itself.
        if owners.isEmpty, ["--pass", "--token"].contains(where: flag.lowercased().hasPrefix) {
            return .secretAsArgument
        }

        var helpCommand = "cal-tool help"
        if let command {
            helpCommand += " " + command.name
        }

        let name = String(utf8: flag.utf8.drop { $0 == "-" })
        let advice = name.suggestion(from: known.map(\.name), prefix: "--", else: "`\(helpCommand)` lists the options")
        return .usage("unknown option \(flag.quoted); \(advice)")
    }
}
