import CalDates
import Foundation
import Testing

struct InstantTests {
    @Test func aDateFallsInTheSecondThatStartsBeforeIt() {
        #expect(Instant(Date(timeIntervalSince1970: 1.9)).seconds == 1)
        #expect(Instant(Date(timeIntervalSince1970: -0.1)).seconds == -1)
        #expect(Date(Instant(seconds: -5)) == Date(timeIntervalSince1970: -5))
    }

    @Test func anAbsurdDateIsHeldToTheLimit() {
        #expect(Instant(Date(timeIntervalSince1970: .infinity)).seconds == Day.limit * .day)
    }

    @Test func anOffsetLeadsToTheWallClockAndBack() {
        let noon = WallTime(Day(1970, 1, 1), hour: 12)
        let instant = Instant(noon, offset: 2 * .hour)

        #expect(instant.seconds == 10 * .hour)
        #expect(instant.wallTime(offset: 2 * .hour) == noon)
        #expect(Instant.endOfTime.wallTime(offset: 0).description == "9999-12-31T23:59:59")
    }

    @Test func aRangeCountsItsSeconds() {
        let instant = Instant(seconds: 10)
        #expect(((instant - 30)..<(instant + 60)).count == 90)
        #expect(instant + 7 - instant == 7)
    }
}
