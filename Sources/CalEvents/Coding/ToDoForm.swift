import CalDates

extension ToDo: Codable {
    /// Decodes a to-do, with the ID that it had.
    public init(from decoder: any Decoder) throws {
        self = try ToDoForm(from: decoder).value(ZoneFinder(decoder))
    }

    /// Encodes the members. A to-do does not hold its lines that have no member; those stay in its store.
    public func encode(to encoder: any Encoder) throws {
        try ZoneNamer.encode(to: encoder) { ToDoForm(self, $0) }
    }
}

private struct ToDoForm: Codable {
    let id: String
    let uid: String
    let calendar: String
    let recurrenceID: TimeForm?
    let summary: String
    let notes: String?
    let location: String?
    let url: String?
    let categories: [String]?
    let priority: Int?
    let alarms: [AlarmForm]?
    let dismissed: CodedDate?
    let start: TimeForm?
    let due: TimeForm?
    let rules: [RuleForm]?
    let extraDates: [TimeForm]?
    let excludedDates: [TimeForm]?
    let exclusionRules: [RuleForm]?
    let status: ToDo.Status?
    let completed: CodedDate?
    let percentComplete: Int?

    init(_ toDo: ToDo, _ zones: ZoneNamer) {
        id = toDo.id
        uid = toDo.uid
        calendar = toDo.calendar
        recurrenceID = toDo.recurrenceID.map { TimeForm($0, zones) }

        summary = toDo.summary
        notes = toDo.notes
        location = toDo.location
        url = toDo.url
        categories = toDo.categories.unlessEmpty
        priority = toDo.priority
        alarms = toDo.alarms.unlessEmpty?.map(AlarmForm.init)
        dismissed = toDo.dismissed.map(CodedDate.init)

        start = toDo.start.map { TimeForm($0, zones) }
        due = toDo.due.map { TimeForm($0, zones) }
        rules = toDo.rules.unlessEmpty?.map { RuleForm($0, zones) }
        extraDates = toDo.extraDates.unlessEmpty?.map { TimeForm($0, zones) }
        excludedDates = toDo.excludedDates.unlessEmpty?.map { TimeForm($0, zones) }
        exclusionRules = toDo.exclusionRules.unlessEmpty?.map { RuleForm($0, zones) }

        status = toDo.status
        completed = toDo.completed.map(CodedDate.init)
        percentComplete = toDo.percentComplete
    }

    func value(_ zones: ZoneFinder) throws -> ToDo {
        var toDo = ToDo(summary, due: try due?.value(zones), uid: uid)
        toDo.id = id
        toDo.calendar = calendar
        toDo.recurrenceID = try recurrenceID?.value(zones)

        toDo.notes = notes
        toDo.location = location
        toDo.url = url
        toDo.categories = categories ?? []
        toDo.priority = priority
        toDo.alarms = try alarms?.map { try $0.value(for: zones.decoder) } ?? []
        toDo.dismissed = dismissed?.date

        toDo.start = try start?.value(zones)
        toDo.rules = try rules?.map { try $0.value(zones) } ?? []
        toDo.extraDates = try extraDates?.map { try $0.value(zones) } ?? []
        toDo.excludedDates = try excludedDates?.map { try $0.value(zones) } ?? []
        toDo.exclusionRules = try exclusionRules?.map { try $0.value(zones) } ?? []

        toDo.status = status
        toDo.completed = completed?.date
        toDo.percentComplete = percentComplete
        return toDo
    }
}
