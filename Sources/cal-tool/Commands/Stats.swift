import CalKit
import CalTerminal

extension Command {
    static let stats: Command = Command(
        name: "stats", summary: "Chart the busy hours of each day", operands: Operands("[MONTH|YEAR]", count: 0...4),
        options: Option.drawing, details: "Events that overlap count once.", example: "stats 2014-09 --svg busy.svg"
    ) { context in
        let (period, locale, system) = (try context.operandPeriod(), try context.locale, try context.system)
        let months = try period?.months(in: system) ?? [Month(containing: context.today, in: system)]
        let loads = try context.agenda(for: months[0].firstDay...months[months.count - 1].lastDay).loads
        let title = "Busy hours, " + (months.count == 1 ? locale.title(of: months[0]) : locale.yearTitle(of: months[0]))
        let isDrawn = try context.writeDrawing(BusyChart(loads, title: title, locale: locale, system: system).drawing)
        if context.wantsJSON {
            try context.console.write(jsonArray: loads) {
                [
                    "date": .string($0.day.description), "busyMinutes": .number($0.busyMinutes),
                    "eventCount": .number($0.eventCount),
                ]
            }
        } else if !isDrawn {
            try context.console.write(context.presentation.chart(loads, title: title, system: system))
        }
    }
}
