import CalDates

extension Alarm: Codable {
    /// Decodes an alarm, which needs exactly one trigger.
    public init(from decoder: any Decoder) throws {
        self = try AlarmForm(from: decoder).value(for: decoder)
    }

    /// Encodes the alarm. Its lines that have no member travel with its event.
    public func encode(to encoder: any Encoder) throws {
        try AlarmForm(self).encode(to: encoder)
    }
}

/// The coded form of an ``Alarm``.
private struct AlarmForm: Codable {
    private var afterStart: DurationForm?
    private var afterEnd: DurationForm?
    private var at: CodedDate?
    private let action: String
    private let message: String?
    private var repeatCount: Int?
    private var repeatInterval: DurationForm?
    private let acknowledged: CodedDate?
    private let proximity: String?

    init(_ alarm: Alarm) {
        action = alarm.action
        message = alarm.message
        acknowledged = alarm.acknowledged.map(CodedDate.init)
        proximity = alarm.proximity

        switch alarm.trigger {
        case .afterStart(let offset): afterStart = DurationForm(offset)
        case .afterEnd(let offset): afterEnd = DurationForm(offset)
        case .at(let date): at = CodedDate(date)
        }
        if alarm.repeatCount != 0 || alarm.repeatInterval != EventDuration() {
            repeatCount = alarm.repeatCount
            repeatInterval = DurationForm(alarm.repeatInterval)
        }
    }

    func value(for decoder: any Decoder) throws -> Alarm {
        var alarm = Alarm(try trigger(for: decoder), message: message)
        alarm.action = action
        alarm.repeatCount = repeatCount ?? 0
        alarm.repeatInterval = try repeatInterval?.value(for: decoder) ?? EventDuration()
        alarm.acknowledged = acknowledged?.date
        alarm.proximity = proximity
        return alarm
    }

    private func trigger(for decoder: any Decoder) throws -> Alarm.Trigger {
        switch (afterStart, afterEnd, at) {
        case (let offset?, nil, nil): .afterStart(try offset.value(for: decoder))
        case (nil, let offset?, nil): .afterEnd(try offset.value(for: decoder))
        case (nil, nil, let instant?): .at(instant.date)
        default: throw decoder.refusal("an alarm needs one trigger; give one of afterStart, afterEnd and at")
        }
    }
}
