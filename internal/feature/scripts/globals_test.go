package scripts

var globalEffects = []effect{
	{"Base: getObjectFromGUID getObjects getAllObjects getObjectsWithTag getObjectsWithAnyTags getObjectsWithAllTags", `is({getObjectFromGUID("a") == a, getObjectFromGUID("x") == nil, #getObjects(), #getAllObjects()}, "true,true,10,10")
		die.addTag("bone") is({getObjectsWithTag("iron"), getObjectsWithAnyTags({"heavy", "bone"}), getObjectsWithAllTags({"iron", "heavy"})}, "a,b,a,die,a")`},
	{"Base: destroyObject group", `destroyObject(zone) is(getObjectFromGUID("zone"), nil) local formed = group({deck, card, a, chips, chips.takeObject()})
		is({#formed, deck.getQuantity(), chips.getQuantity()}, "2,7,3")`},
	{"Base: spawnObject spawnObjectData spawnObjectJSON", `local made = spawnObject({type = "Die_20", position = {1, 5, 15}, scale = {2, 2, 2}, callback_function = hear})
		is({made.type, made.getPosition(), made.getScale()}, "Dice,1 5 15,2 2 2") pause() is(heard, made.guid)
		is({spawnObjectData({data = bag.getData()}).getQuantity(), spawnObjectJSON({json = zone.getJSON()}).type}, "2,Scripting") fails(function() spawnObject({type = "Yeti"}) end, "no type of object")`},
	{"Base: copy paste; Player instance: copy paste", `copy({a, b}) local pasted = paste({position = {0, 5, 15}}) is({pasted[1].getName(), pasted[2].getPosition()}, "Anvil,10 5 15")
		Player.Red.copy({a}) Player.Red.paste({0, 5, -15}) is(#getObjectsWithTag("heavy"), 3)`},
	{"Base: startLuaCoroutine stringColorToRGB", `function count() for i = 1, 3 do n = i coroutine.yield(0) end return 1 end startLuaCoroutine(Global, "count") is(n, 1) pause(0.1) is(n, 3)
		is(stringColorToRGB("Red").r > stringColorToRGB("Blue").r, true)`},
	{"Base: printToAll broadcastToAll printToColor broadcastToColor log logString; Player instance: print broadcast", `printToAll("1") broadcastToAll(2, {1, 0, 0}) printToColor("3", "Red") broadcastToColor("4", "Red")
		Player.Red.print("5") Player.Red.broadcast("6") log({k = {7}}, "At") is(logString({k = {7}}), "k: \n  1: 7")
		for n = 1, 6 do is(ask("reads", "red", n), true) is(ask("reads", "white", n), n < 3) end log(8) is(ask("reads", "white", 8), true) is(ask("reads", "red", 8), false)`},
	{"Base: addContextMenuItem clearContextMenu addHotkey clearHotkeys showHotkeyConfig", `addContextMenuItem("Ring", function(color) hear("menu", color) end) addHotkey("Knock", function(color) hear("key", color) end)
		ask("press", "red", "Ring") ask("press", "red", "Knock") is(heard, "menu Red,key Red") showHotkeyConfig() is(ask("sees", "red", "hotkeys"), true)
		clearContextMenu() clearHotkeys() is({ask("sees", "red", "Ring"), ask("sees", "red", "Knock")}, "false,false")`},
	{"Base: getPlayer getGlobalScriptVar setGlobalScriptVar getGlobalScriptTable setGlobalScriptTable callLuaFunctionInOtherScript callLuaFunctionInOtherScriptWithParams",
		`setGlobalScriptVar("x", 1) setGlobalScriptTable("t", {2}) is({getPlayer("Red").steam_name, getGlobalScriptVar("x"), getGlobalScriptTable("t")}, "red,1,2")
		is({callLuaFunctionInOtherScript(b, "onSave"), callLuaFunctionInOtherScriptWithParams(b, "twice", {n = 2})}, "1,4")`},

	{"Base: getSeatedPlayers; Player: getPlayers getSpectators getColors getAvailableColors", `ask("join", "watcher")
		is({getSeatedPlayers(), Player.getPlayers(), Player.getSpectators(), #Player.getColors(), Player.getAvailableColors()}, "White,Red,White,Red,Grey,12,White,Red,Green")`},
	{"Player instance: color seated steam_name steam_id admin host team", `local red, white = Player.Red, Player["white"] red.team = "Hearts"
		is({red.color, red.seated, Player.Blue.seated, red.steam_name, red.steam_id ~= white.steam_id, red.admin, white.admin, white.host, red.team, white.team}, "Red,true,false,red,true,false,true,true,Hearts,None")`},
	{"Player instance: changeColor; Events: onPlayerChangeColor onPlayerChangeTeam onPlayerConnect onPlayerDisconnect",
		`for _, name in ipairs({"onPlayerChangeColor", "onPlayerChangeTeam", "onPlayerConnect", "onPlayerDisconnect"}) do listen(Global, name) end
		is({Player.Red.changeColor("White"), Player.Red.changeColor("Teal"), Player.Teal.steam_name}, "false,true,red") pause() Player.Teal.team = "Clubs" pause() ask("join", "blue") ask("leave", "blue")
		is(heard, "onPlayerChangeColor Teal,onPlayerChangeTeam Teal Clubs,onPlayerConnect Blue,onPlayerChangeColor Blue,onPlayerDisconnect Blue,onPlayerChangeColor Grey")`},
	{"Player instance: getPointerPosition getPointerRotation getHoverObject pingTable; Events: onPlayerPing", `ask("point", "red", "b")
		is({Player.Red.getPointerPosition().x, Player.Red.getHoverObject(), Player.White.getPointerRotation()}, "10,b,0")
		listen(Global, "onPlayerPing") Player.Red.pingTable({10, 3, 0}) pause() is(heard, "onPlayerPing Red 10 3 0 b")`},
	{"Player instance: getHandCount getHandTransform setHandTransform getPlayerHand; Hands: getHands", `is({Player.White.getHandCount(), Player.Pink.getHandCount(), Player.White.getHandTransform().forward}, "1,0,0 0 1")
		card.deal(1, "White") Player.White.setHandTransform({position = {10, 4, -20}}) is({Player.White.getPlayerHand().pos_x, card.getPosition().x, #Hands.getHands(), Hands.getHands()[1].getValue()}, "10,10,1,White")`},
	{"Player instance: showInfoDialog showConfirmDialog showInputDialog showMemoDialog showOptionsDialog showColorDialog", `local red = Player.Red
		red.showInfoDialog("Hello") is({ask("sees", "red", "info"), ask("sees", "white", "info")}, "true,false") ask("press", "red", "info")
		red.showConfirmDialog("Sure?", hear) ask("press", "red", "confirm") red.showInputDialog("Name?", hear) ask("input", "red", "Name?", "Ada")
		red.showMemoDialog("Story?", "None", hear) ask("press", "red", "memo") red.showOptionsDialog("Which?", {"x", "y"}, 2, hear) ask("press", "red", "options")
		red.showColorDialog(function(color) hear(color.g) end) ask("input", "red", "color", "#00ff00") is(heard, "Red,Ada Red,None Red,y 2 Red,1")`},

	{"Turns: enable turn_color order type reverse_order disable_interactations endTurn getTurnOrder getNextTurnColor getPreviousTurnColor; Events: onPlayerTurn onPlayerTurnStart onPlayerTurnEnd",
		`ask("join", "green") listen(Global, "onPlayerTurn") Turns.order = {"Red", "Green", "White"} Turns.enable = true Turns.disable_interactations = true
		is({Turns.turn_color, Turns.type, Turns.getTurnOrder(), Turns.getNextTurnColor(), Turns.getPreviousTurnColor()}, "Red,2,Red,Green,White,Green,White")
		is(play("green", {type = "grab", id = "a"}) ~= "ok", true) listen(Global, "onPlayerTurnStart") listen(Global, "onPlayerTurnEnd") Turns.reverse_order = true Turns.endTurn() pause()
		is(heard, "onPlayerTurn Red ,onPlayerTurnEnd Red White,onPlayerTurnStart White Red,onPlayerTurn White Red") Turns.turn_color = "Green" is(play("green", {type = "grab", id = "a"}), "ok")`},
	{"Notes: getNotes setNotes getNotebookTabs addNotebookTab editNotebookTab removeNotebookTab", `Notes.setNotes("Hello") is({Notes.addNotebookTab({title = "A"}), Notes.addNotebookTab({title = "B", color = "Red"})}, "0,1")
		Notes.editNotebookTab({index = 1, body = "Text"}) Notes.removeNotebookTab(0) local tab = Notes.getNotebookTabs()[1] is({Notes.getNotes(), tab.index, tab.title, tab.body, tab.color}, "Hello,0,B,Text,Red")`},
	{"Base: getNotes setNotes getNotebookTabs addNotebookTab editNotebookTab removeNotebookTab", `setNotes("Old") addNotebookTab({title = "A"}) addNotebookTab({title = "B"}) editNotebookTab({index = 1, title = "C"})
		removeNotebookTab(0) is({getNotes(), getNotebookTabs()[1].title}, "Old,C")`},
	{"Wait: time frames condition stop stopAll", `local say = |text| || hear(text) Wait.time(say("twice"), 0.2, 2) Wait.frames(say("frame"), 2) Wait.stop(Wait.frames(say("never")))
		Wait.condition(say("met"), || #heard == 2) Wait.condition(say("never"), || false, 0.5, say("late")) pause(0.6) is(heard, "frame,twice,met,twice,late")
		Wait.time(say("never"), 0.1, -1) Wait.stopAll() pause(0.3) is(#heard, 5)`},
	{"Wait: collect COLLECT_UNKNOWN COLLECT_DUPLICATE", `local all = Wait.collect({"x", "y"}, |r| hear(r.x + r.y), hear, hear) all:add("x", 1) all:add("x", 1) all:add("z") all:add("y", 2)
		is(heard, {"x 1", Wait.COLLECT_DUPLICATE .. " x 1", Wait.COLLECT_UNKNOWN .. " z", "y 2", 3})`},
	{"Timer: create destroy", `Timer.create({identifier = "t", function_name = "hear", parameters = {4}, delay = 0.1, repetitions = 0}) pause(0.25)
		is({Timer.destroy("t"), Timer.destroy("t")}, "true,false") pause(0.3) is(heard, "4,4")`},
	{"Time: time delta_time fixed_delta_time frame_count", `local from, frames = Time.time, Time.frame_count pause(1)
		is({Time.time - from, Time.frame_count - frames, Time.delta_time * 60, Time.fixed_delta_time * 60}, "1,60,1,1")`},
	{"Physics: cast; Tables: getTableObject", `local function met(p) local all = {} for i, hit in ipairs(Physics.cast(p)) do all[i] = hit.hit_object end return all end
		local hit = Physics.cast({origin = {0, 10, 0}, direction = {0, -1, 0}})[1] is({hit.hit_object, hit.point, hit.normal, hit.distance}, "a,0 3.46 0,0 1 0,6.54")
		is(met({origin = {0, 10, 0}, direction = {0, -1, 0}})[2] == Tables.getTableObject(), true) is(met({origin = {20, 2, 0}, direction = {-1, 0, 0}, max_distance = 22}), "b,a")
		is(met({origin = {5, 3, 0}, type = 3, size = {9, 1, 1}, max_distance = 0}), "a,b") is(met({origin = {5, 3, 0}, type = 3, size = {9, 1, 1}, orientation = {0, 90, 0}, max_distance = 0}), "")
		is(met({origin = {2, 4.2, 2}, type = 2, size = {2, 2, 2}}), "") is(met({origin = {1.5, 4, 1.5}, type = 2, size = {2, 2, 2}}), "a")`},

	{"Object: UI; UI: setXml getXml loading getAttribute setAttribute getAttributes setAttributes getValue setValue", `function go(p, value, id) hear(p, value, id) end
		a.UI.setXml('<Button id="b" onClick="Global/go(7)" color="red">Go</Button>') ask("press", "red", "Go") is({heard, a.UI.loading, a.UI.getValue("b")}, "Red 7 b,false,Go")
		a.UI.setAttribute("b", "width", 5) a.UI.setAttributes("b", {color = Color(0, 1, 0)}) a.UI.setValue("b", "Stop") is({a.UI.getAttribute("b", "width"), a.UI.getAttributes("b").color}, "5,#00FF00FF")
		is({ask("sees", "red", "Stop"), a.UI.getXml():find("Stop") ~= nil, UI.getXml()}, "true,true,")`},
	{"UI: setXmlTable getXmlTable show hide setClass", `UI.setXmlTable({{tag = "Defaults", children = {{tag = "Button", attributes = {class = "own", visibility = "White"}}}},
		{tag = "Panel", attributes = {id = "p"}, children = {{}, {tag = "Button", value = "Go", attributes = {id = "b"}}}}}) is(UI.getXmlTable()[2].children[1].value, "Go")
		UI.hide("p") is(ask("sees", "red", "Go"), false) UI.show("p") is(ask("sees", "red", "Go"), true) UI.setClass("b", "own") is(ask("sees", "red", "Go"), false)`},
	{"UI: getCustomAssets setCustomAssets", `a.UI.setCustomAssets({{name = "n", url = "u"}}) local again = a.reload() is(again.UI.getCustomAssets()[1].url, "u")`},
}

var eventEffects = []effect{
	{"Events: onLoad onSave onObjectSpawn onDestroy onObjectDestroy", `listen(Global, "onObjectSpawn") listen(Global, "onObjectDestroy") b.setVar("n", 5) local c = b.clone() pause()
		listen(c, "onDestroy") is(c.getVar("loaded"), 5) c.destruct() play("red", {type = "delete", id = "a"})
		is(heard, {"onObjectSpawn " .. c.guid, "onDestroy", "onObjectDestroy " .. c.guid, "onObjectDestroy a"}) -- b has onLoad and onSave`},
	{"Events: onUpdate onFixedUpdate", `local frames = 0 function onUpdate() frames = frames + 1 end function onFixedUpdate() frames = frames + 1 end pause(0.2) frames = 0 pause(1) is(frames, 120)`},
	{"Events: onScriptingButtonDown onScriptingButtonUp", `is(ask("sees", "red", "Scripting key 1"), false) listen(Global, "onScriptingButtonDown") listen(a, "onScriptingButtonUp") clearHotkeys() pause()
		ask("press", "red", "Scripting key 10") ask("use", "red", "Scripting key 10", '"event": "mouseup"') is(heard, "onScriptingButtonDown 10 Red,onScriptingButtonUp 10 Red")
		onScriptingButtonDown = nil a.destruct() pause() is(ask("sees", "red", "Scripting key 1"), false)`},
	{"Events: onHover onObjectHover", `is(ask("sees", "red", "hover"), false) listen(a, "onHover") listen(Global, "onObjectHover") pause()
		for _, id in ipairs({"a", "a", "b", ""}) do ask("use", "red", "hover", '"over": "' .. id .. '"') end
		is(heard, "onHover Red,onObjectHover Red a,onObjectHover Red b,onObjectHover Red ")`},
	{"Events: onChat", `function onChat(text, p) hear(text, p) a.setName(text) return text ~= "!secret" end play("red", {type = "chat", text = "!secret"}) play("red", {type = "chat", text = "hi"})
		is({heard, a.getName(), ask("reads", "white", "!secret"), ask("reads", "white", "hi")}, "!secret Red,hi Red,hi,false,true")`},
	{"Events: onPickUp onDrop onObjectPickUp onObjectDrop", `listen(a, "onPickUp") listen(a, "onDropped") listen(a, "onDrop") listen(Global, "onObjectPickUp") listen(b, "onObjectDrop")
		play("red", {type = "grab", id = "a"}) play("red", {type = "release", id = "a"}) is(heard, "onPickUp Red,onObjectPickUp Red a,onDrop Red,onDropped Red,onObjectDrop Red a")`},
	{"Events: onObjectEnterContainer onObjectLeaveContainer", `listen(Global, "onObjectEnterContainer") listen(Global, "onObjectLeaveContainer")
		play("red", {type = "stack", id = "a", onto = "bag"}) play("red", {type = "take", id = "bag"}) bag.putObject(b) pause() bag.takeObject() pause()
		is(heard, "onObjectEnterContainer bag a,onObjectLeaveContainer bag a,onObjectEnterContainer bag b,onObjectLeaveContainer bag b")`},
	{"Events: onObjectEnterZone onObjectLeaveZone onObjectEnterScriptingZone onObjectLeaveScriptingZone", `b.setPosition(zone.getPosition())
		for _, name in ipairs({"onObjectEnterZone", "onObjectLeaveZone", "onObjectEnterScriptingZone", "onObjectLeaveScriptingZone"}) do listen(Global, name) end pause()
		b.destruct() pause() zone.setPosition(a.getPosition()) pause()
		is(heard, "onObjectLeaveZone zone b,onObjectLeaveScriptingZone zone b,onObjectEnterZone zone a,onObjectEnterScriptingZone zone a")`},
	{"Events: onCollisionEnter onCollisionExit onCollisionStay", `local stays = 0 a.setVar("onCollisionStay", function() stays = stays + 1 end)
		for _, name in ipairs({"onCollisionEnter", "onCollisionExit"}) do a.setVar(name, function(info) hear(name, info.collision_object, info.contact_points[1][2]) end) end pause()
		card.setPosition({0, 5, 0}) pause(1) is(heard, "onCollisionEnter card 3.46") card.destruct() pause() is({heard[2], stays > 0}, "onCollisionExit card 3.46,true")`},
	{"Object: registerCollisions unregisterCollisions; Events: onObjectCollisionEnter onObjectCollisionExit onObjectCollisionStay", `local last = {}
		for _, name in ipairs({"onObjectCollisionEnter", "onObjectCollisionExit", "onObjectCollisionStay"}) do _G[name] = function(o, info) last[name:sub(18)] = info.collision_object end end
		a.registerCollisions(true) pause() card.setPosition({0, 5, 0}) pause(1) card.setPosition({0, 5, 15}) pause() is({last.Enter, last.Exit, last.Stay ~= nil}, "card,card,true")
		is(a.unregisterCollisions(), true) shifter.setPosition({0, 5, 0}) pause(1) is(last.Enter == card, true)`},
	{"Events: onPeek onObjectPeek onSearchStart onSearchEnd onObjectSearchStart onObjectSearchEnd", `for _, name in ipairs({"onPeek", "onObjectPeek", "onSearchStart", "onSearchEnd", "onObjectSearchStart", "onObjectSearchEnd"}) do listen(deck, name) end
		play("red", {type = "peek", id = "deck"}) play("red", {type = "search", id = "deck"})
		is(heard, "onPeek Red,onObjectPeek deck Red,onSearchStart Red,onObjectSearchStart deck Red,onSearchEnd Red,onObjectSearchEnd deck Red")`},
	{"Events: onRandomize onObjectRandomize onRotate onObjectRotate", `listen(deck, "onRandomize") listen(Global, "onObjectRandomize") listen(a, "onRotate") listen(Global, "onObjectRotate")
		play("red", {type = "shuffle", id = "deck"}) play("red", {type = "roll", id = "die"}) play("red", {type = "flip", id = "a"})
		is(heard, "onRandomize Red,onObjectRandomize deck Red,onObjectRandomize die Red,onRotate 0 180 Red 0 0,onObjectRotate a 0 180 Red 0 0")`},
	{"Events: onStateChange onObjectStateChange", `listen(Global, "onObjectStateChange") shifter.setLuaScript("function onStateChange(old) Global.call('hear', old) end")
		play("red", {type = "state", id = "shifter"}) play("red", {type = "state", id = "shifter"}) is(heard, "onObjectStateChange night shifter,night,onObjectStateChange shifter night")`},
	{"Events: tryObjectEnter tryObjectEnterContainer", `bag.setVar("tryObjectEnter", |o| o ~= a) function tryObjectEnterContainer(_, o) hear(pcall(o.destruct)) return o ~= b end
		for id, want in pairs({a = "forbidden", b = "forbidden", die = "ok"}) do is(play("red", {type = "stack", id = id, onto = "bag"}), want) end is(heard[1]:find("may only read") ~= nil, true)`},
	{"Events: tryRandomize tryObjectRandomize tryRotate tryObjectRotate tryStateChange tryObjectStateChange", `for name, type in pairs({tryRandomize = "roll", tryObjectRandomize = "roll",
		tryRotate = "flip", tryObjectRotate = "flip", tryStateChange = "state", tryObjectStateChange = "state"}) do
		shifter.setVar(name, || false) is(play("red", {type = type, id = "shifter"}), "forbidden") shifter.setVar(name, nil) end
		listen(shifter, "tryStateChange") is({play("red", {type = "state", id = "shifter"}), heard}, "ok,tryStateChange 2 Red")`},
	{"Events: onPlayerAction; Player: Action; Player.Action: Copy Cut Delete FlipIncrementalLeft FlipIncrementalRight FlipOver Group Paste PickUp Randomize RotateIncrementalLeft RotateIncrementalRight RotateOver Select Under",
		`local distinct = {} for name in ("Copy Cut Delete FlipIncrementalLeft FlipIncrementalRight FlipOver Group Paste PickUp Randomize RotateIncrementalLeft RotateIncrementalRight RotateOver Select Under"):gmatch("%a+") do
		distinct[Player.Action[name] + 1] = name end is(#distinct, 15) function onPlayerAction(p, action, targets) hear(p, distinct[action + 1], targets) return action ~= Player.Action.Delete end
		is({play("red", {type = "delete", id = "a"}), play("red", {type = "grab", id = "a"}), heard}, "forbidden,ok,Red Delete a,Red PickUp a")`},
}
