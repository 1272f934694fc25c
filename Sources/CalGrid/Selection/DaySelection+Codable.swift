import CalDates

extension DaySelection: Codable {
    private struct Form: Codable {
        let mode: Mode
        /// The days of a multiple selection, or else the ends of the range.
        let days: [Day]
        let anchor: Day?
        let limits: LimitsForm?
    }

    /// Decodes a selection, and refuses one that its mode or its limits do not allow.
    public init(from decoder: any Decoder) throws {
        let form = try Form(from: decoder)
        self.init(form.mode, days: form.days, anchor: form.anchor, limits: form.limits?.limits ?? SelectionLimits())

        guard codedDays == form.days.sorted(), anchor == form.anchor else {
            throw decoder.refusal("the selection breaks its mode or its limits; leave out the days that they refuse")
        }
    }

    /// Encodes all but the limits' ``SelectionLimits/veto``, which is code. Set that again after decoding.
    public func encode(to encoder: any Encoder) throws {
        try Form(mode: mode, days: codedDays, anchor: anchor, limits: LimitsForm(limits)).encode(to: encoder)
    }

    private var codedDays: [Day] {
        guard mode == .range, let range else { return days }
        return [range.lowerBound, range.upperBound]
    }
}

private struct LimitsForm: Codable {
    let minimum: CodedDay?
    let maximum: CodedDay?
    let disabledDays: [CodedDay]?
    let maximumCount: Int?
    let maximumLength: Int?

    init(_ limits: SelectionLimits) {
        minimum = limits.minimum.map(CodedDay.init)
        maximum = limits.maximum.map(CodedDay.init)
        disabledDays = limits.disabledDays.sorted().unlessEmpty?.map(CodedDay.init)
        maximumCount = limits.maximumCount
        maximumLength = limits.maximumLength
    }

    var limits: SelectionLimits {
        SelectionLimits(
            minimum: minimum?.day, maximum: maximum?.day, disabledDays: Set(disabledDays?.map(\.day) ?? []),
            maximumCount: maximumCount, maximumLength: maximumLength)
    }
}
