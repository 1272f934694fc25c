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
        let sorted = try SortedWords(words)
        command = sorted.command ?? .show
        namesCommand = sorted.command != nil
        operands = sorted.operands

        for option in sorted.options {
            try record(option)
        }

        let runsCommand = !has(.help) && !has(.version)
        if runsCommand {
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
        guard let text = self[option] else { return nil }

        do {
            return try read(text)
        } catch let failure as Failure {
            throw failure
        } catch {
            throw .usage("\(option.flag): \(error)")
        }
    }

    func number(_ option: Option, in range: ClosedRange<Int>) throws(Failure) -> Int? {
        guard let text = self[option] else { return nil }
        guard let number = Int(text), range.contains(number) else {
            throw .usage("\(option.flag) takes a whole number \(Self.phrase(for: range)), not \(text.quoted)")
        }
        return number
    }

    private static func phrase(for range: ClosedRange<Int>) -> String {
        guard range.upperBound < .max else { return "from \(range.lowerBound) up" }
        return "from \(range.lowerBound) to \(range.upperBound)"
    }

    private mutating func record(_ typed: SortedWords.TypedOption) throws(Failure) {
        let known = command.options + Option.common
        guard let option = known.first(where: { $0.name == typed.name }) else {
            throw .unknownOption("--" + typed.name, among: known, in: command)
        }

        try Self.check(typed.value, for: option)
        valuesByName[option.name, default: []].append(typed.value ?? "")
    }

    private static func check(_ value: String?, for option: Option) throws(Failure) {
        guard let value else {
            if option.takesValue {
                throw .usage("\(option.flag) needs a value: \(option.usage)")
            }
            return
        }
        guard option.takesValue else { throw .usage("\(option.flag) takes no value") }

        switch option.kind {
        case .choice(let choices) where !choices.contains(value):
            throw .usage("\(option.flag) takes \(choices.listed("or")), not \(value.quotedUnlessURL)")
        case .path where value.isEmpty:
            throw .usage("\(option.flag) needs a path, and was given an empty one")
        default:
            break
        }
    }

    private func checkOperands() throws(Failure) {
        let expected = command.operands
        if operands.count < expected.count.lowerBound {
            throw .usage("\(command.name) needs \(expected.usage), as in `cal-tool \(command.example)`")
        }

        if let extra = operands.dropFirst(expected.count.upperBound).first {
            let usage = HelpText.usage(of: command)
            guard !expected.areSecret else { throw .usage("too many arguments; usage: \(usage)") }
            throw .usage("unexpected argument \(extra.quoted); usage: \(usage)")
        }

        if case .choice(let choices) = expected.kind, let first = operands.first, !choices.contains(first) {
            let advice = first.suggestion(from: choices, else: "use \(choices.listed("or"))")
            throw .usage("\(command.name) does not know \(first.quotedUnlessURL); \(advice)")
        }
    }
}
