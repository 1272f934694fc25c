import CalDates
import Foundation
import Testing

struct CalendarSystemTests {
    @Test(arguments: CalendarSystem.allCases)
    func aSystemIsFoundByItsNameAndItsIdentifier(system: CalendarSystem) throws {
        #expect(try CalendarSystem(name: system.description.uppercased()) == system)
        #expect(CalendarSystem(system.identifier)?.identifier == system.identifier)
    }

    @Test func otherNamesAreKnown() throws {
        #expect(try CalendarSystem(name: "gregory") == .gregorian)
        #expect(try CalendarSystem(name: "islamicUmmAlQura") == .islamicUmmAlQura)
        #expect(CalendarSystem(.iso8601) == .gregorian)
        #expect(CalendarSystem(.ethiopicAmeteAlem) == nil)
    }

    @Test(arguments: [
        "hebrw": "did you mean hebrew?", "tamil": "Foundation gets it wrong", "mayan": "; use gregorian,",
    ])
    func aRefusalSaysWhatToDo(name: String, remedy: String) {
        let error = #expect(throws: DateError.self) { try CalendarSystem(name: name) }
        #expect(error?.kind == .unsupportedSystem)
        #expect(error?.localizedDescription.contains(remedy) == true)
    }

    @Test func onlyLunisolarSystemsHaveLeapMonths() {
        for system in CalendarSystem.allCases {
            let first = Month(containing: Day(2022, 1, 1), in: system)
            let hasOneInThreeYears = (0..<36).contains { first.advanced(by: $0).isLeap }
            #expect(system.hasLeapMonths == hasOneInThreeYears, "\(system)")
        }
    }
}
