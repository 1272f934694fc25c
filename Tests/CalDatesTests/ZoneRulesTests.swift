import CalDates
import TestSupport
import Testing

struct ZoneRulesTests {
    @Test(arguments: ["CET-1CEST,M3.5.0,M10.5.0/3", "EST5EDT,M3.2.0,M11.1.0", "AAA3BBB,J80,J264"])
    func aTailIsRecognisedInItsTransitions(rule: String) throws {
        let rules = try Fixtures.zones.zone(forSetting: rule).rules
        var transitions = transitions(of: rules, in: 2000..<2040)
        #expect(ZoneRules.tail(continuing: transitions) == rules.tail)
        #expect(ZoneRules.tail(continuing: Array(transitions.dropFirst())) == nil)

        transitions[30] = ZoneRules.Transition(
            instant: transitions[30].instant + .day, setting: transitions[30].setting)
        #expect(ZoneRules.tail(continuing: transitions) == nil)
    }

    @Test func transitionsThatTheTailGivesAreLeftOut() throws {
        let old = try Fixtures.zones.zone(forSetting: "AAA5BBB,M4.1.0,M10.5.0").rules
        let new = try Fixtures.zones.zone(forSetting: "AAA5BBB,M3.2.0,M11.1.0").rules
        let listed = transitions(of: old, in: 2005..<2007) + transitions(of: new, in: 2007..<2020)
        let rules = ZoneRules(initial: old.initial, transitions: listed, tail: new.tail)

        // The first change under the new rule stays, since the tail would not have given the one before it.
        #expect(Array(rules.transitionsBeforeTail) == Array(listed.prefix(5)))
    }

    @Test func theNextChangesComeInOrder() throws {
        let berlin = try Fixtures.zone("Europe/Berlin")
        let changes = berlin.rules.tailChanges(after: berlin.start(of: Day(2100, 7, 1)))
        let times = changes.map { $0.instant.wallTime(offset: 0).description }
        #expect(times == ["2100-10-31T01:00:00", "2101-03-27T01:00:00"])
    }

    private func transitions(of rules: ZoneRules, in years: Range<Int>) -> [ZoneRules.Transition] {
        var transitions: [ZoneRules.Transition] = []
        for year in years {
            for (index, change) in rules.tail.enumerated() {
                let instant = rules.instant(ofTailChange: index, in: year)
                transitions.append(ZoneRules.Transition(instant: instant, setting: change.setting))
            }
        }
        return transitions
    }
}
