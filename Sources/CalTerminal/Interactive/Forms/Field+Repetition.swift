import CalDates
import CalEvents
import CalSupport

extension Field {
    /// The rule in words if those are read back as the same rule, and else as an `RRULE`.
    static func repetition(_ rule: RecurrenceRule?) -> Field {
        var text = ""
        if let pattern = rule?.withoutLimit {
            text = pattern.phrase()
            if (try? TypedRepetition(parsing: text))?.rules != [pattern] {
                text = pattern.description
            }
        }

        let suggestions = ["none"] + TypedRepetition.names + ["every 2 weeks"]
        return Field(.repetition, text, kind: .suggesting(suggestions), hint: "weekly, mon,wed, every 2 weeks")
    }

    static func until(_ rule: RecurrenceRule?, _ context: InputContext) -> Field {
        let text = rule?.count.map { "\($0) times" } ?? rule?.until.map(context.text(of:))
        return Field(.until, text, kind: .day, hint: "the last day, or: 10 times")
    }
}

extension [Field] {
    /// The pattern with its limit. No pattern means that it does not repeat.
    func repetition(_ context: InputContext) throws(FieldError) -> TypedRepetition {
        let pattern = self[.repetition].text.trimmed
        if pattern.isEmpty || pattern == "none" {
            let isLimitNew = self[.until].isChanged && !self[.until].text.trimmed.isEmpty
            guard !isLimitNew else {
                throw FieldError(.repetition, "it has an end, but no rule; give one, like weekly")
            }
            return try self[.repetition].read { _ in try TypedRepetition(parsing: "none") }
        }

        let limit = try limit(context)
        return try self[.repetition].read {
            try TypedRepetition(parsing: $0, limit: limit, system: context.options.system)
        }
    }

    /// `nil` if neither field was changed. A new limit alone leaves the rules as they are written.
    func changedRepetition(_ context: InputContext) throws(FieldError) -> TypedRepetition? {
        guard self[.repetition].isChanged || self[.until].isChanged else { return nil }

        var repetition = try repetition(context)
        if !self[.repetition].isChanged, repetition.limit != nil {
            repetition.rules = nil
        }
        return repetition
    }

    private func limit(_ context: InputContext) throws(FieldError) -> TypedRepetition.Limit? {
        try self[.until].read { text in
            guard !text.isEmpty else { return nil }

            let digits = text.prefix(while: \.isNumber)
            let unit = String(text.dropFirst(digits.count)).trimmed
            if ["times", "time", "x"].contains(unit), let count = Int32(digits) {
                return .count(Int(count))
            }
            return .until(try context.parser.end(text))
        }
    }
}
