import CalDates
import CalEvents
import CalSupport

/// A few components as one `VCALENDAR`, with the zones that they use.
struct CalendarText {
    private let method: String?
    private var sources: [SourceText] = []
    private var needs: ExportPlan.Needs = ExportPlan.Needs()

    init(method: String?) {
        self.method = method
    }

    mutating func add(_ source: SourceText, on days: ClosedRange<Day>) {
        sources.append(source)
        needs.add(source.usage, on: days)
    }

    func text(zones: ZoneDatabase) -> String {
        let plan = ExportPlan(
            needs, headers: [], keepsUnusedZones: false, definitions: ZoneDefinitions(zones: zones), method: method)
        return String(utf8: plan.opening + sources.flatMap(plan.text(of:)) + ExportPlan.closing)
    }
}
