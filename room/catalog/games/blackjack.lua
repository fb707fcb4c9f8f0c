-- Blackjack against a dealer who stands on 17. A natural pays 3 to 2, and there is no splitting.
--
-- All that the game knows is in the table `game`, which onSave stores. The buttons are drawn from it
-- after each change, so the game goes on where it was after a restart.

local ORDER = { "Purple", "Pink", "White", "Brown", "Red" } -- from the dealer's left
local STAKE, CHIP, HIGHEST_BET = 500, 10, 100
local WORTH = { Ace = 1, Two = 2, Three = 3, Four = 4, Five = 5, Six = 6, Seven = 7, Eight = 8, Nine = 9 }
local IVORY, GOLD, INK, DIM = { 0.96, 0.93, 0.85 }, { 0.89, 0.73, 0.39 }, { 0.06, 0.16, 0.19 }, { 0.5, 0.66, 0.68 }

local game, shoe

local function matOf(name) return getObjectFromGUID(name:lower()) end

-- Cards ---------------------------------------------------------------------------------------------

local function total(hand)
  local sum, hasAce = 0, false
  for _, card in ipairs(hand.cards) do
    sum, hasAce = sum + card.worth, hasAce or card.worth == 1
  end
  return (hasAce and sum <= 11) and sum + 10 or sum
end

local function isNatural(hand) return #hand.cards == 2 and total(hand) == 21 end

-- Nobody may move, or peek at, what the dealer lays out.
local function fix(piece)
  piece.setLock(true)
  piece.interactable = false
end

local function dealTo(name, faceDown)
  local hand = name == "Dealer" and game.dealer or game.hands[name]
  local n = #hand.cards
  local offset = name == "Dealer" and Vector(-5.5 + 2.7 * n - 1.5 * math.max(n - 4, 0), 0, 0.3)
    or Vector(-2.5 + 0.85 * math.min(n, 6), 0, 3.2 - 0.5 * math.max(n - 6, 0))
  local card = shoe.takeObject({
    position = matOf(name).getPosition() + offset + Vector(0, 0.06 + 0.05 * n, 0),
    rotation = { 0, 180, faceDown and 180 or 0 },
  })
  fix(card)
  table.insert(hand.cards, { guid = card.guid, worth = WORTH[card.getName():match("%a+")] or 10 })
end

-- Showing the game ----------------------------------------------------------------------------------

local function write(mat, text, z, size, color)
  mat.createButton({
    click_function = "none", label = text, position = { 0, 0.06, z },
    width = 0, height = 0, font_size = size, font_color = color,
  })
end

local function offer(mat, z, choices)
  local pitch = 8 / math.max(#choices, 2)
  for i, choice in ipairs(choices) do
    mat.createButton({
      click_function = choice[2], label = choice[1], position = { (i - (#choices + 1) / 2) * pitch, 0.06, z },
      width = pitch * 460, height = 720, font_size = 320, color = choice[3] or IVORY, font_color = INK,
    })
  end
end

local function showChips(color, count)
  local tag = "bet of " .. color
  local chips = getObjectsWithTag(tag)
  for i = count + 1, #chips do chips[i].destruct() end
  for i = #chips + 1, count do
    local position = matOf(color).getPosition() + Vector(0, 0.15 * i - 0.05, 6.8)
    local chip = getObjectFromGUID("chips").takeObject({ position = position })
    chip.addTag(tag)
    fix(chip)
  end
end

local function showSeat(color)
  local mat, hand = matOf(color), game.hands[color]
  local seated = Player[color].seated
  mat.clearButtons()
  showChips(color, (seated or #hand.cards > 0) and hand.bet / CHIP or 0)
  if #hand.cards > 0 then
    write(mat, hand.result or tostring(total(hand)), -0.3, 440, game.turn == color and GOLD or IVORY)
  end
  if not seated then return write(mat, "Free seat", 2.3, 320, DIM) end
  write(mat, Player[color].steam_name:sub(1, 16) .. " has " .. hand.bank, 1.2, 300, IVORY)
  write(mat, "Bet " .. hand.bet, 2.4, 300, GOLD)
  if game.phase == "betting" then
    offer(mat, 4.2, { { "Less", "betLess" }, { "More", "betMore" } })
  elseif game.turn == color then
    local choices = { { "Hit", "hit", GOLD }, { "Stand", "stand", GOLD } }
    if #hand.cards == 2 and hand.bank >= 2 * hand.bet then table.insert(choices, { "Double", "double", GOLD }) end
    offer(mat, 4.2, choices)
  end
end

local function show()
  for _, color in ipairs(ORDER) do showSeat(color) end
  local mat = matOf("Dealer")
  mat.clearButtons()
  write(mat, "BLACKJACK PAYS 3 TO 2  ·  DEALER STANDS ON 17", -3.6, 340, GOLD)
  if game.phase ~= "playing" and #game.dealer.cards > 0 then
    write(mat, "Dealer has " .. total(game.dealer), 2.4, 380, IVORY)
  end
  if game.phase == "betting" then offer(mat, 3.8, { { "Deal", "deal", GOLD } }) end
end

-- A round -------------------------------------------------------------------------------------------

local function winnings(hand)
  local mine, dealers = total(hand), total(game.dealer)
  if mine > 21 then return -hand.bet, "Bust" end
  if isNatural(hand) ~= isNatural(game.dealer) then
    if isNatural(hand) then return hand.bet * 1.5, "Blackjack!" end
    return -hand.bet, "Lost"
  end
  if dealers > 21 or mine > dealers then return hand.bet, "Won" end
  if mine == dealers then return 0, "Push" end
  return -hand.bet, "Lost"
end

local function settle()
  for _, color in ipairs(ORDER) do
    local hand = game.hands[color]
    if #hand.cards > 0 then
      local amount, word = winnings(hand)
      hand.result = amount == 0 and word or string.format("%s %+d", word, amount)
      printToAll(string.format("%s, with %d: %s", Player[color].steam_name or color, total(hand), hand.result))
      hand.bank = hand.bank + amount
      if hand.bank < CHIP then
        hand.bank = STAKE
        printToAll("The house stakes " .. (Player[color].steam_name or color) .. " again.")
      end
      hand.bet = math.min(hand.doubled and hand.bet / 2 or hand.bet, hand.bank - hand.bank % CHIP)
      hand.doubled = nil
    end
  end
  game.phase = "betting"
end

local function dealerPlays()
  local anyoneLeft = false
  for _, hand in pairs(game.hands) do
    anyoneLeft = anyoneLeft or #hand.cards > 0 and total(hand) <= 21 and not isNatural(hand)
  end
  if anyoneLeft and total(game.dealer) < 17 then
    dealTo("Dealer")
    Wait.time(dealerPlays, 0.8)
  else
    settle()
  end
  show()
end

-- The turn goes to the first who still has a choice, and then to the dealer.
local function nextTurn()
  game.turn = nil
  for _, color in ipairs(ORDER) do
    local hand = game.hands[color]
    local chooses = #hand.cards > 0 and not hand.stands and total(hand) < 21 and Player[color].seated
    if chooses and not game.turn and not isNatural(game.dealer) then game.turn = color end
  end
  if not game.turn then
    game.phase = "dealer"
    local hole = getObjectFromGUID(game.dealer.cards[2].guid)
    if hole then hole.flip() end
    Wait.time(dealerPlays, 0.8)
  end
  show()
end

function deal(_, color)
  if game.phase ~= "betting" then return end
  if not game.hands[color] then return broadcastToColor("Take one of the five seats to play.", color) end
  shoe.reset()
  game.phase, game.dealer.cards = "playing", {}
  for _, hand in pairs(game.hands) do hand.cards, hand.stands, hand.result = {}, nil, nil end
  for round = 1, 2 do
    for _, each in ipairs(ORDER) do
      if Player[each].seated then dealTo(each) end
    end
    dealTo("Dealer", round == 2)
  end
  nextTurn()
end

-- A seat's buttons answer to its own player, and only in their phase.
local function choice(phase, change)
  return function(mat, color)
    if mat ~= matOf(color) then return broadcastToColor("Those are another player's buttons.", color) end
    if game.phase ~= phase or phase == "playing" and game.turn ~= color then return end
    change(game.hands[color], color)
    if phase == "playing" then nextTurn() else show() end
  end
end

betLess = choice("betting", function(hand) hand.bet = math.max(hand.bet - CHIP, CHIP) end)
betMore = choice("betting", function(hand)
  if hand.bet + CHIP <= math.min(hand.bank, HIGHEST_BET) then hand.bet = hand.bet + CHIP end
end)
hit = choice("playing", function(_, color) dealTo(color) end)
stand = choice("playing", function(hand) hand.stands = true end)
double = choice("playing", function(hand, color)
  if #hand.cards > 2 then return end
  hand.bet, hand.doubled, hand.stands = 2 * hand.bet, true, true
  dealTo(color)
end)

-- Events --------------------------------------------------------------------------------------------

function onPlayerChangeColor()
  if game.phase == "playing" then nextTurn() else show() end
end

function onSave() return JSON.encode(game) end

function onLoad(saved)
  game = JSON.decode(saved)
  if not game then
    game = { phase = "betting", dealer = { cards = {} }, hands = {} }
    for _, color in ipairs(ORDER) do game.hands[color] = { bank = STAKE, bet = CHIP, cards = {} } end
  end
  shoe = getObjectFromGUID("shoe")
  for _, piece in ipairs(getObjects()) do
    if piece.getLock() then piece.interactable = false end
  end
  if game.phase == "dealer" then Wait.time(dealerPlays, 0.8) end
  show()
end
