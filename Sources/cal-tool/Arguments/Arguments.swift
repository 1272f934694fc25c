import CalKit
import CalSupport

/// A command line, checked against its command's table.
struct Arguments {
    let command: Command
    /// Whether the command was typed, rather than being the default.
    let namesCommand: Bool
    let operands: [String]
    private var valuesByName: [String: [String]] = [:]

    init(parsing words: [String]) throws(Failure) {
        let split = try SplitCommandLine(words)
        command = split.command ?? .show
        namesCommand = split.command != nil
        operands = split.operands

        for (flag, value) in split.options {
            let option = try Option.withFlag(flag, of: command)
            try option.check(value)
            valuesByName[option.name, default: []].append(value ?? "")
        }

        if !has(.help), !has(.version) {
            try checkOperands()
        }
    }

    /// The operands as one text, so that `sep 2014` needs no quotes.
    var joinedOperands: String { operands.joined(separator: " ") }

    func has(_ option: Option) -> Bool {
        valuesByName[option.name] != nil
    }

    /// The last value, so that a later option overrides one in an alias.
    subscript(option: Option) -> String? {
        valuesByName[option.name]?.last
    }

    func values(of option: Option) -> [String] {
        valuesByName[option.name] ?? []
    }

    /// The option's value as `read` understands it. What `read` throws becomes a usage error that names the option.
    func value<Value>(of option: Option, _ read: (String) throws -> Value) throws(Failure) -> Value? {
        do {
            return try self[option].map(read)
        } catch {
            throw error as? Failure ?? .usage("\(option.flag): \(error)")
        }
    }

    func number(_ option: Option, in range: ClosedRange<Int>) throws(Failure) -> Int? {
        guard let text = self[option] else { return nil }
        guard let number = Int(text), range.contains(number) else {
            let end = range.upperBound == .max ? "up" : "to \(range.upperBound)"
            throw .usage("\(option.flag) takes a whole number from \(range.lowerBound) \(end), not \(text.quoted)")
        }
        return number
    }

    private func checkOperands() throws(Failure) {
        let expected = command.operands
        if operands.count < expected.count.lowerBound {
            throw .usage("\(command.name) needs \(expected.usage), as in `cal-tool \(command.example)`")
        }

        if let extra = operands.dropFirst(expected.count.upperBound).first {
            let problem = expected.areSecret ? "too many arguments" : "unexpected argument \(extra.quoted)"
            throw .usage("\(problem); usage: \(command.usage)")
        }

        if case .choice(let choices) = expected.kind, let first = operands.first, !choices.contains(first) {
            let advice = first.suggestion(from: choices, else: "use \(choices.listed("or"))")
            throw .usage("\(command.name) does not know \(first.quotedUnlessURL); \(advice)")
        }
    }
}

/// The words of a command line, split into the command, its options and its operands.
private struct SplitCommandLine {
    /// `nil` if no command was typed.
    var command: Command?
    /// An option may stand before the command, so these are not yet known to belong to it.
    var options: [(flag: String, value: String?)] = []
    var operands: [String] = []

    init(_ words: [String]) throws(Failure) {
        var rest = words[...]
        var takesOptions = true

        while let word = rest.popFirst() {
            let mayBeCommand = command == nil && operands.isEmpty
            if takesOptions, word == "--" {
                takesOptions = false
            } else if takesOptions, word.isOption {
                try addOption(word == "-h" ? Option.help.flag : word, takingValueFrom: &rest)
            } else if mayBeCommand, let named = try Self.command(for: word) {
                command = named
            } else {
                operands.append(word)
            }
        }
    }

    /// `nil` for a date, which belongs to the default command.
    private static func command(for word: String) throws(Failure) -> Command? {
        do {
            return try Command.named(word)
        } catch {
            if word.isURL {
                throw .urlInPlaceOfFile
            }
            if word.lowercased().hasSuffix(".ics") {
                throw .usage("\(word.quoted) is no command; use `cal-tool import FILE` or `cal-tool --file FILE`")
            }
            guard word.looksLikeDate else { throw error }
            return nil
        }
    }

    /// Reads `--name`, `--name=value` or `--name value`.
    private mutating func addOption(_ word: String, takingValueFrom rest: inout ArraySlice<String>) throws(Failure) {
        let parts = word.unicodeScalars.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        let option = try Option.withFlag(String(parts[0]), of: command)

        // A forgotten value must not swallow the next option.
        let isFollowedByOption = Option.all(of: command).contains { $0.flag == rest.first }

        var value = parts.dropFirst().first.map { String($0) }
        if value == nil, option.takesValue, !isFollowedByOption {
            value = rest.popFirst()
        }
        options.append((option.flag, value))
    }
}

extension String {
    var isURL: Bool {
        ["http://", "https://", "webcal://", "webcals://"].contains(where: lowercased().hasPrefix)
    }

    /// A URL may hold a secret, so a message does not repeat it.
    var quotedUnlessURL: String { contains("://") ? "the URL" : quoted }

    /// `-` is standard input and `-2w` is a date.
    fileprivate var isOption: Bool {
        utf8.first == UInt8(ascii: "-") && utf8.dropFirst().first?.isDigit == false
    }

    fileprivate var looksLikeDate: Bool {
        // Only whether the word can be read matters, so any day will do as today.
        utf8.contains(where: \.isDigit) || (try? DateParser(today: Day(2000, 1, 1)).period(self)) != nil
    }
}
