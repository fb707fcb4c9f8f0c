package scripts

var objectEffects = []effect{
	{"Object: getGUID guid getName setName name type tag", `is({a.getGUID(), a.guid, a.getName(), a.name, a.type, die.tag}, "a,a,Anvil,BlockSquare,Block,Dice")
		a:setName("[b]Forge[/b]") is(a.GetName(), "[b]Forge[/b]") is(ask("piece", "red", "a", "label"), '"Forge"')
		zone.setName("Yard") is({zone.getName(), zone.type}, "Yard,Scripting")`},
	{"Object: getDescription setDescription getGMNotes setGMNotes memo value", `a.setDescription("Hot") a.setGMNotes("Cursed") a.memo = "m" a.value = 4
		local d = a.getData() is({a.getDescription(), a.getGMNotes(), a.memo, a.value, d.Description, d.GMNotes, d.Memo, chips.value}, "Hot,Cursed,m,4,Hot,Cursed,m,5")
		is(ask("piece", "red", "a", "metadata"), '{"description":"Hot"}')`},
	{"Object: getLock setLock locked lock unlock", `a.setLock(true) is({a.getLock(), a.locked}, "true,true") is(play("red", {type = "grab", id = "a"}), "locked")
		a.unlock() is(a.locked, false) a.lock() a.locked = false is(play("red", {type = "grab", id = "a"}), "ok")`},
	{"Object: interactable", `a.interactable = false is(play("red", {type = "grab", id = "a"}), "locked") a.interactable = true is(play("red", {type = "grab", id = "a"}), "ok")`},
	{"Object: setInvisibleTo setHiddenFrom attachHider attachInvisibleHider", `local function seen() return {ask("piece", "white", "a", "id") ~= "unseen", ask("piece", "red", "a", "id") ~= "unseen"} end
		a.setInvisibleTo({"Red", "Black"}) is(seen(), "true,false") is(play("red", {type = "grab", id = "a"}), "not-found") a.attachHider("x", true) is(seen(), "false,false")
		a.setInvisibleTo({}) a.attachHider("x", false) is(seen(), "true,true") a.setHiddenFrom({"White"}) a.attachInvisibleHider("x", true, {"Red"}) is(seen(), "false,false")
		a.reload() is(seen(), "true,true")`},
	{"Object: setVectorLines getVectorLines", `a.setScale({2, 1, 3}) a.setRotation({0, 30, 0})
		for _, o in ipairs({a, Global}) do
			o.setVectorLines({{points = {{0, 2, 0}}}, {points = {{0, 2, 0}, {1, 2, 3}}, color = {1, 0, 0}, thickness = 0.5}}) o.setVectorLines(o.getVectorLines())
			local line = o.getVectorLines()[2] is({#o.getVectorLines(), line.points[2].x, line.points[2].z, line.color.g, line.thickness}, "2,1,3,0,0.5")
			o.setVectorLines({}) is(#o.getVectorLines(), 0)
		end`},
	{"Object: addDecal setDecals getDecals", `is(a.getDecals() == nil, true)
		a.addDecal({name = "Crest", url = "http://art.example/a.png", position = {1, 2, 3}, rotation = {90, 180, 0}, scale = {2, 4, 1}}) a.setDecals(a.getDecals())
		local d = a.getDecals()[1] is({#a.getDecals(), d.name, d.position.z, d.scale.y, math.floor(d.rotation.x + 0.5)}, "1,Crest,3,4,90") a.setDecals({}) is(a.getDecals() == nil, true)`},
	{"Object: setFogOfWarReveal getFogOfWarReveal", `a.setFogOfWarReveal({range = 10}) is(a.getFogOfWarReveal().reveal, false)
		a.setFogOfWarReveal({reveal = true}) is(a.getFogOfWarReveal().range, 10) is(ask("piece", "red", "a", "sight"), "4")`},
	{"Grid: type show_lines snapping sizeX sizeY offsetX offsetY", `Grid.type = 1 Grid.show_lines = true Grid.snapping = 2 Grid.sizeX = 5 Grid.sizeY = 5 Grid.offsetX = 1 Grid.offsetY = 2
		is({Grid.type, Grid.show_lines, Grid.snapping, Grid.sizeX, Grid.sizeY, Grid.offsetX, Grid.offsetY}, "1,true,2,5,5,1,2")
		play("red", {type = "grab", id = "a"}) play("red", {type = "release", id = "a", position = {8.5, 2, 5}, land = true}) is(a.getPosition().x, 21)`},
	{"Player instance: blindfolded; Events: onBlindfold", `listen(Global, "onBlindfold")
		Player.Red.blindfolded = true is(Player.Red.blindfolded, true) is(ask("piece", "red", "a", "id"), "unseen") pause() is(heard, "onBlindfold Red true")
		Player.Red.blindfolded = false is(ask("piece", "red", "a", "id"), '"a"')`},
	{"Object: getColorTint setColorTint", `a.setColorTint({1, 0.5, 0}) is(a.getColorTint().g, 0.5) is(ask("piece", "red", "a", "color"), '"#ff8000"')`},
	{"Object: getData getJSON", `b.setVar("n", 7) is(b.getData().LuaScriptState, "7") is(JSON.decode(bag.getJSON()).ContainedObjects[1].Nickname, "Bottom")
		is(shifter.getData().States[2].Nickname, "Night") is(a.getJSON(false):find("\n"), nil)`},
	{"Object: clone spawning loading_custom", `b.setVar("n", 7) local c = b.clone({position = {0, 5, 10}}) is({c.guid ~= "b", c.spawning, c.loading_custom}, "true,true,false")
		is(c.getPosition(), "0 5 10") pause() is({c.spawning, c.getVar("loaded")}, "false,7")`},
	{"Object: destruct destroy isDestroyed", `a.destruct() a.setName("Lost") b.destroy() is({a.isDestroyed(), a.getName()}, "true,Anvil") pause()
		is({a == nil, getObjectFromGUID("b") == nil}, "true,true") fails(function() a.setName("Late") end, "no longer on the table") is(ask("piece", "red", "a", "id"), "unseen")`},
	{"Object: drop held_by_color pick_up_position pick_up_rotation; Player instance: getHoldingObjects", `play("red", {type = "grab", id = "b"})
		is({b.held_by_color, b.pick_up_position.x, b.pick_up_rotation.y}, "Red,10,0") is(Player.Red.getHoldingObjects(), "b") b.drop() is(b.held_by_color, nil)`},
	{"Object: getTags setTags hasTag hasAnyTag hasMatchingTag addTag removeTag", `is(a.getTags(), "iron,heavy") is({a.hasTag("Iron"), die.hasAnyTag(), a.hasMatchingTag(b)}, "true,false,true")
		b.setTags({"wood"}) b.addTag("oak") b.addTag("Oak") is(b.getTags(), "wood,oak") is({b.removeTag("wood"), b.removeTag("wood"), a.hasMatchingTag(b)}, "true,false,false")`},
	{"Object: bounciness dynamic_friction static_friction use_gravity", `a.bounciness = 0.5 a.dynamic_friction = 0.25 is(a.static_friction, 0.25) is(ask("piece", "red", "a", "bounce"), "0.5")
		a.use_gravity = false a.setPosition({0, 9, 0}) pause(0.5) is(a.getPosition().y, 9) a.use_gravity = true pause(0.5) is(a.getPosition().y < 9, true)`},
	{"Object: hide_when_face_down is_face_down flip", `shifter.hide_when_face_down = true shifter.flip() card.flip() is({shifter.is_face_down, card.is_face_down, a.is_face_down}, "true,true,false")
		is(ask("piece", "red", "shifter", "label"), "") card.flip() is(ask("piece", "red", "card", "label"), '"Loose"')`},

	{"Object: getPosition setPosition getRotation setRotation getScale setScale", `is(b.getPosition(), "10 2.21 0") a.setLock(true)
		a.setPosition({x = 5, y = "6", z = 7}) a.setRotation({0, 90, 0}) a.setScale({2, 1, 3}) pause()
		is({a.getPosition(), a.getRotation(), a.getScale()}, "5 6 7,0 90 0,2 1 3") is(ask("piece", "red", "a", "scale"), "[2,1,3]")`},
	{"Object: setPosition setScale", `a.setLock(true) a.setPosition({0, -1e9, 0 / 0}) a.setScale({0, 0, 0}) is(a.getPosition(), "0 -1279.04 0")
		zone.setPosition({0, 3, 0}) zone.setScale({4, 5, 6}) is({zone.getPosition(), zone.getScale()}, "0 3 0,4 5 6")`},
	{"Object: setPositionSmooth setRotationSmooth getPositionSmooth getRotationSmooth isSmoothMoving resting", `a.setPositionSmooth({0, 8, 12}) a.setRotationSmooth({0, 45, 0}) pause(0.2)
		is({a.isSmoothMoving(), a.resting, a.getPositionSmooth(), a.getRotationSmooth()}, "true,false,0 8 12,0 45 0")
		repeat pause() until a.resting is({a.isSmoothMoving(), a.getPositionSmooth() == nil, a.getPosition().y < 2.3}, "false,true,true")`},
	{"Object: setPositionSmooth", `for _ = 1, 3 do deck.takeObject({position = {0, 3, 15}}) end a.setPositionSmooth(bag.getPosition() + Vector(0, 4, 0))
		spawnObject({type = "Die_6", position = bag.getPosition() + Vector(0, 9, 0)}) pause(1.5)
		is({Physics.cast({origin = {0, 9, 15}, direction = {0, -1, 0}})[1].hit_object.getQuantity(), bag.getQuantity()}, "3,4")`},
	{"Object: translate rotate scale", `a.translate({1, 2, 3}) a.rotate({0, 30, 0}) a.rotate({0, 30, 0}) a.scale(2) a.scale({1, 2, 1})
		is({a.getPosition().z, a.getRotation().y, a.getScale()}, "3,60,2 4 2")`},
	{"Object: getTransformForward getTransformRight getTransformUp positionToLocal positionToWorld", `a.setPosition({1, 5, 1}) a.setRotation({0, 90, 0}) a.setScale({2, 2, 2})
		is({a.getTransformForward(), a.getTransformRight(), a.getTransformUp()}, "1 0 0,0 0 -1,0 1 0") is({a.positionToWorld({0, 0, 1}), a.positionToLocal({3, 5, 1})}, "3 5 1,0 0 1")`},
	{"Object: getBounds getBoundsNormalized getVisualBoundsNormalized", `a.setScale({2, 1, 1}) a.setRotation({0, 90, 0})
		is({a.getBounds().size, a.getBoundsNormalized().size, a.getVisualBoundsNormalized().size, a.getBounds().center}, "2.5 2.5 5,5 2.5 2.5,5 2.5 2.5," .. show(a.getPosition()))`},
	{"Object: getVelocity setVelocity getAngularVelocity setAngularVelocity addForce addTorque", `a.setVelocity({0, 10, 2}) a.addForce({0, 10, 0}) a.setAngularVelocity({0, 1, 0}) a.addTorque({0, 1, 0}, 4)
		is({a.getVelocity(), a.getAngularVelocity()}, "0 20 2,0 2 0") pause(0.1) is({a.getPosition().y > 3, a.getPosition().z > 0, a.getRotation().y < 90, a.getRotation().y > 1}, "true,true,true,true")`},
	{"Object: roll randomize getRotationValue getValue", `local faces = {} for i = 1, 4 do if i == 1 then die.randomize() else die.roll() end is(die.resting, false) repeat pause() until die.resting
		is(ask("piece", "red", "die", "value"), die.getRotationValue()) is(die.getValue(), die.getRotationValue()) faces[die.getValue()] = true end is(next(faces, next(faces)) ~= nil, true)`},
	{"Object: setRotationValue setValue getRotationValues setRotationValues", `for n = 1, 6 do die.setRotation(die.getRotationValues()[n].rotation) is(die.getValue(), n) end
		die.setRotationValue(2) is(die.getValue(), 2) die.setValue(5) pause(1) is(ask("piece", "red", "die", "value"), 5)
		a.setRotationValues({{value = "Heads", rotation = {0, 0, 0}}, {value = "Tails", rotation = {0, 0, 180}}}) a.flip() is(a.getRotationValue(), "Tails")`},

	{"Object: getObjects getQuantity", `is({names(bag.getObjects()), bag.getObjects()[2].index, bag.getObjects()[2].guid, deck.getObjects()[1].name}, "Bottom,Top,1,top,1")
		is({bag.getQuantity(), deck.getQuantity(), chips.getQuantity(), a.getQuantity()}, "2,6,3,-1") fails(a.getObjects, "only a deck")`},
	{"Object: takeObject", `is(names({deck.takeObject(), deck.takeObject({top = false}), deck.takeObject({index = 1}), deck.takeObject({guid = deck.getObjects()[2].guid})}), "1,6,3,4")
		local up = deck.takeObject({flip = true, position = {0, 3, 15}, smooth = false, callback_function = hear}) is({up.is_face_down, up.getPosition()}, "false,0 3 15")
		function old(o, p) hear(o.getName(), p[1]) end bag.takeObject({callback = "old", params = {7}}) chips.takeObject() pause()
		is({heard, chips.getQuantity()}, up.guid .. ",Top 7,2") fails(function() bag.takeObject({guid = "none"}) end, "no object with the GUID")`},
	{"Object: remainder", `local pile = deck.cut(2)[2] local first = pile.takeObject() is(names({first, pile.remainder}), "1,2") pause() is(pile == nil, true)`},
	{"Object: putObject", `is(bag.putObject(a) == bag, true) bag.putObject(die, 0) is(names(bag.getObjects()), ",Bottom,Top,Anvil") b.setVar("n", 9) bag.putObject(b) pause()
		b = bag.takeObject() pause() is(b.getVar("loaded"), "9") local pile = card.putObject(deck.takeObject({position = {0, 5, 15}, flip = true}))
		is({pile.type, names(pile.getObjects())}, "Deck,Loose,1")`},
	{"Object: shuffle reset", `local before = show(names(deck.getObjects())) deck.shuffle() is(show(names(deck.getObjects())) ~= before, true)
		deck.deal(2, "Red") deck.takeObject() deck.reset() bag.reset() is({deck.getQuantity(), bag.getQuantity(), #Player.Red.getHandObjects()}, "6,0,0")`},
	{"Object: deal dealToColor dealToAll sendToHand; Player instance: getHandObjects", `deck.deal(1) deck.dealToColor(1, "Red") deck.dealToAll(1) deck.deal(1, "Green", 1, true) card.sendToHand("Green")
		is({names(Player.White.getHandObjects()), names(Player.Red.getHandObjects()), names(Player.Green.getHandObjects())}, "1,4,2,3,5,6,Loose")
		is(ask("piece", "red", "card", "label"), "") card.deal(1, "Red") is(ask("piece", "red", "card", "label"), '"Loose"')`},
	{"Object: setPosition flip", `card.setPosition(Player.Red.getHandTransform().position) is(Player.Red.getHandObjects(), "card") is(ask("piece", "white", "card", "label"), "")
		card.flip() card.setPosition({0, 2, 15}) is({#Player.Red.getHandObjects(), card.is_face_down}, "0,true") is(ask("piece", "white", "card", "label"), "")`},
	{"Object: dealToColorWithOffset", `local dealt = deck.dealToColorWithOffset({1, 0, 10}, true, "White")
		is({dealt.getPosition() - Player.White.getHandTransform().position, dealt.is_face_down}, "1 0 10,false")`},
	{"Object: cut split spread", `local halves = deck.cut(2) is({names(halves[1].getObjects()), names(halves[2].getObjects())}, "3,4,5,6,1,2")
		local piles = deck.split(2) is({piles[1].getQuantity(), piles[2].getQuantity()}, "2,2")
		local cards = halves[2].spread(3) is({names(cards), cards[1].getPosition():distance(cards[2].getPosition())}, "1,2,3")`},

	{"Object: highlightOn highlightOff getHighlightColor", `local shown = |seat| ask("sees", seat, "highlight")
		a.highlightOn({0, 1, 0}, 0.3) is({a.getHighlightColor().g, shown("red")}, "1,true") pause(0.4) is(a.getHighlightColor(), nil) is(shown("red"), false)
		a.highlightOn("Red", 0.1) a.highlightOn("Blue") pause(0.3) is(shown("red"), true) a.setInvisibleTo({"Red"}) is({shown("red"), shown("white")}, "false,true")
		a.highlightOff() is(shown("white"), false) card.flip() card.highlightOn("Red") is(shown("red"), true)
		card.deal(1, "White") is({shown("red"), shown("white")}, "false,true")`},
	{"Object: createButton editButton getButtons removeButton clearButtons", `function go(...) hear(...) end is(a.getButtons(), nil)
		a.createButton({click_function = "go", label = "One"}) a.createButton({click_function = "go", label = 2}) a.editButton({index = 0, label = "Uno"})
		ask("press", "red", "Uno") is(heard, "a Red false") a.removeButton(0) is({a.getButtons()[1].label, a.getButtons()[1].index, a.removeButton(5)}, "2,0,false")
		a.clearButtons() is(ask("sees", "red", "2"), false)`},
	{"Object: createInput editInput getInputs removeInput clearInputs", `function typed(...) hear(...) end a.createInput({input_function = "typed", label = "Name"})
		ask("input", "red", "Name", "Ada") is({heard, a.getInputs()[1].value}, "a Red Ada false,Ada") a.editInput({index = 0, value = "Bo"}) is(a.getInputs()[1].value, "Bo")
		a.removeInput(0) is(a.getInputs(), nil) a.createInput({label = "Age"}) is(ask("sees", "red", "Age"), true) a.clearInputs() is(ask("sees", "red", "Age"), false)`},
	{"Object: addContextMenuItem clearContextMenu", `b.addContextMenuItem("Ring", hear) ask("press", "red", "Ring") is(heard, "Red 10 2.21 0 b") b.clearContextMenu() is(ask("sees", "red", "Ring"), false)`},
	{"Object: getCustomObject setCustomObject", `local tile = spawnObject({type = "Custom_Tile", position = {0, 3, 15}}) tile.createButton({label = "Kept"})
		tile.setCustomObject({image = "http://example.com/a.png", thickness = 1}) local thick = tile.getBounds().size.y tile.setCustomObject({thickness = 0.25})
		is({tile.getCustomObject().image, thick / tile.getBounds().size.y, tile.getButtons()[1].label}, "http://example.com/a.png,4,Kept")
		local cards = spawnObject({type = "DeckCustom"}) cards.setCustomObject({face = "f", back = "b", number = 9}) is({cards.getQuantity(), cards.getCustomObject()[1].face}, "9,f")`},

	{"Object: getStateId getStates getStatesCount setState shuffleStates", `is({shifter.getStateId(), a.getStateId(), shifter.getStates()[1].id, shifter.getStates()[1].name, shifter.getStatesCount()}, "1,-1,2,Night,2")
		local night = shifter.setState(2) is({night.guid, night.getStateId(), shifter.isDestroyed()}, "night,2,true") is(ask("piece", "red", "night", "label"), '"Night"')
		repeat night = night.shuffleStates() until night.getStateId() == 1 fails(function() night.setState(3) end, "no state 3")`},
	{"Object: addAttachment getAttachments removeAttachment removeAttachments destroyAttachment destroyAttachments", `for _, o in ipairs({b, die, counter, chips, card}) do a.addAttachment(o) end
		is(ask("piece", "red", "b", "parent"), '"a"') is({#a.getAttachments(), a.removeAttachment(0).guid}, "5,b") a.destroyAttachment(0) is(a.removeAttachments(), "die,counter,chips")
		a.addAttachment(b) a.destroyAttachments() is({getObjectFromGUID("b") == nil, getObjectFromGUID("card") == nil}, "true,true")`},
	{"Object: jointTo getJoints", `a.jointTo(b, {type = "Fixed"}) is({a.getJoints()[1].type, a.getJoints()[1].joint_object_guid}, "Fixed,b")
		a.setPosition({0, 2.21, 15}) is(b.getPosition().z, 15) a.jointTo() is(#b.getJoints(), 0)`},
	{"Object: getSnapPoints setSnapPoints", `for _, o in ipairs({a, card, Global}) do o.setSnapPoints({{position = {1, 2, 3}, rotation = {0, 30, 0}, rotation_snap = true, tags = {"t"}}})
		local p = o.getSnapPoints()[1] is({p.position, p.rotation, p.rotation_snap, p.tags}, "1 2 3,0 30 0,true,t") end is(#JSON.decode(ask("piece", "red", "a", "snaps")), 1)`},
	{"Object: getZones getObjects", `spawnObject({type = "3DText", position = zone.getPosition()})
		a.setPosition(zone.getPosition()) b.setPosition(zone.getPosition()) is({zone.getObjects(), a.getZones(), #die.getZones()}, "a,b,zone,0")
		zone.addTag("heavy") is({zone.getObjects(), zone.getObjects(true)}, "a,a,b")`},

	{"Object: call getVar setVar getTable setTable", `is({b.call("twice", {n = 4}), b.getVar("n")}, "8,1") b.getTable("list")[2][1] = 5 is(b.getTable("list"), "1,2")
		a.setVar("x", 3) a.setTable("t", {6}) Global.setVar("y", 4) is({a.getVar("x"), a.getTable("t"), y}, "3,6,4") fails(function() b.call("twice") end, "index a nil")`},
	{"Object: getLuaScript setLuaScript script_code script_state reload", `a.setLuaScript("v = 1") pause() is({a.getVar("v"), a.getLuaScript()}, "1,v = 1")
		a.createButton({label = "Old"}) a.script_code = "function onLoad(s) v = s end" a.script_state = "kept" pause() is(a.getVar("v"), 1)
		local again = a.reload() pause() is({again.getVar("v"), again.guid, a == nil, again.getButtons() == nil}, "kept,a,true,true")`},
	{"Object: Counter; Counter: getValue setValue increment decrement clear", `local c = counter.Counter c.increment() c.increment() c.decrement() is({c.getValue(), a.Counter == nil}, "4,true")
		c.setValue(9) is(ask("piece", "red", "counter", "value"), 9) c.clear() is(counter.getValue(), 0)`},
	{"Object: TextTool; TextTool: getValue setValue getFontColor setFontColor", `local sign = spawnObject({type = "3DText"}) sign.TextTool.setValue("[b]Go[/b]") sign.TextTool.setFontColor({0, 0, 1})
		is({sign.TextTool.getValue(), sign.TextTool.getFontColor().b}, "[b]Go[/b],1") is(ask("piece", "red", sign.guid, "text"), '"Go"')`},
	{"Object: AssetBundle Book Browser Clock Container LayoutZone RPGFigurine", `for kind, behavior in pairs({Custom_Assetbundle = "AssetBundle", Custom_PDF = "Book", Tablet = "Browser",
		Digital_Clock = "Clock", Bag = "Container", LayoutZone = "LayoutZone", rpg_BEAR = "RPGFigurine"}) do is({type(spawnObject({type = kind})[behavior]), type(a[behavior])}, "userdata,nil") end`},
}
